//TIER tuned
//TWEAKS channel flags scheduler
//SOURCES virtual.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import lib.harness.Harness;
import lib.tuned.LongChannel;

/** virtual.java with the project's channel. */
class tuned {
  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads wakeup --impls virtual-tuned");
    Harness.runOnce(
        args,
        job ->
            virtual.prepare(
                job,
                Thread.ofVirtual().factory(),
                job.tweak("channel") ? tuned::channel : virtual::queue));
  }

  private static virtual.Link channel() {
    LongChannel channel = new LongChannel(1);
    return new virtual.Link(channel::send, () -> channel.receive(/* whenClosed= */ 0));
  }
}
