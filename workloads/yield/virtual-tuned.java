//TIER tuned
//TWEAKS flags spacing scheduler
//SOURCES virtual.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.tuned.Spacing;

/**
 * The code of virtual.java under the JVM flag above, with the carriers started by {@link Spacing}.
 */
class tuned {
  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads yield --impls virtual-tuned");
    Harness.run(args, tuned::prepare);
  }

  static Pass prepare(Job job) throws Exception {
    if (job.tweak("spacing")) {
      job.once(Spacing::startCarriers);
    }
    return virtual.prepare(job, Thread.ofVirtual().factory());
  }
}
