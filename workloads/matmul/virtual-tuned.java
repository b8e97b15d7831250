//TIER tuned
//TWEAKS vector flags scheduler
//TASK 1000
//SOURCES virtual.java parts/VectorLeaf.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import lib.harness.Harness;

/** virtual.java with the leaf of parts/VectorLeaf.java. */
class tuned {
  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads matmul --impls virtual-tuned");
    Harness.run(args, job -> virtual.prepare(job, VectorLeaf.ifChosen(job)));
  }
}
