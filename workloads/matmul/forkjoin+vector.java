//TIER tuned
//TASK 0
//SOURCES forkjoin.java parts/VectorLeaf.java
//MAIN vector

import lib.harness.Harness;

/**
 * forkjoin.java with the leaf of parts/VectorLeaf.java.
 *
 * <p>{@code jbang workloads/matmul/forkjoin+vector.java --size 2048}
 */
class vector {
  public static void main(String[] args) {
    Harness.run(args, job -> forkjoin.prepare(job, VectorLeaf::multiply));
  }
}
