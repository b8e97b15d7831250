//TIER baseline
//TASK 0
//SOURCES ../../lib/harness/Harness.java

import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;

/**
 * The 10-way tree walked by one thread. A leaf is one addition, so without a cutoff a speed-up over
 * this needs many CPUs.
 *
 * <p>{@code jbang workloads/skynet/sequential.java --size 100M}
 */
class sequential {
  static final int CHILDREN = 10;

  public static void main(String[] args) {
    Harness.run(args, sequential::prepare);
  }

  static Pass prepare(Job job) {
    long leaves = size(job);
    // With nothing to fork, every cutoff gives the same recursion.
    job.count("cutoff", 0);
    return () -> walk(0, leaves);
  }

  static long size(Job job) {
    return job.size(1_000_000, n -> Long.toString(n).matches("10*"), "a power of 10");
  }

  static Answer walk(long first, long leaves) {
    Walk walk = new Walk();
    long sum = walk.sum(first, leaves);
    return new Answer(walk.nodes, sum);
  }

  private static final class Walk {
    private long nodes;

    long sum(long first, long leaves) {
      nodes++;
      if (leaves == 1) {
        return first;
      }
      long each = leaves / CHILDREN;
      long sum = 0;
      for (int child = 0; child < CHILDREN; child++) {
        sum += sum(first + child * each, each);
      }
      return sum;
    }
  }
}
