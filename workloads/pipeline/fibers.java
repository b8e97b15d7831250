//TIER tuned
//SOURCES ../../lib/harness/Harness.java
//SOURCES ../../lib/tuned/fibers/Scheduler.java

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.SplitMix;
import lib.harness.Task;
import lib.tuned.LongChannel;
import lib.tuned.Parking;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.Scheduler;

/**
 * The lanes of virtual-tuned.java on fibers.
 *
 * <p>{@code jbang workloads/pipeline/fibers.java --param lanes=1000}
 */
class fibers {
  /** What receive returns on a closed channel. These are never closed. */
  private static final long IF_CLOSED = -1;

  public static void main(String[] args) {
    Harness.run(args, fibers::prepare);
  }

  static Pass prepare(Job job) throws Exception {
    Scheduler scheduler = job.once(() -> new Scheduler(job.threads()));
    List<Lane> lanes = lanesOf(job);
    return () -> scheduler.spawn(() -> run(scheduler, lanes)).join();
  }

  private static Answer run(Scheduler scheduler, List<Lane> lanes) throws Exception {
    List<Fiber<Answer>> receivers = new ArrayList<>();
    List<Fiber<Void>> upstream = new ArrayList<>();
    for (Lane lane : lanes) {
      receivers.add(scheduler.spawn(lane::receive));
      lane.startUpstream(task -> upstream.add(scheduler.start(task::run)));
    }
    Answer total = Answer.NONE;
    for (Fiber<Answer> receiver : receivers) {
      total = total.plus(receiver.join());
    }
    for (Fiber<Void> task : upstream) {
      task.join();
    }
    return total;
  }

  private static List<Lane> lanesOf(Job job) {
    Parking parking = Fiber.parking();
    long links = job.count("stages", 0) + 1L;
    int work = job.count("work", 0);
    int capacity = job.capacity(16);
    return Share.split(job.size(500_000), job.positive("lanes", 1)).stream()
        .map(
            share ->
                new Lane(
                    Stream.generate(() -> new LongChannel(capacity, parking)).limit(links).toList(),
                    share,
                    work))
        .toList();
  }

  record Lane(List<LongChannel> links, Share share, int work) {
    /** From the last stage back to the sender, so that each task has somewhere to send. */
    void startUpstream(Consumer<Task> starter) {
      for (int stage = links.size() - 1; stage > 0; stage--) {
        LongChannel in = links.get(stage - 1);
        LongChannel out = links.get(stage);
        starter.accept(() -> relay(in, out));
      }
      starter.accept(() -> send(links.getFirst()));
    }

    private void send(LongChannel out) throws InterruptedException {
      for (long i = share.from(); i < share.to(); i++) {
        out.send(i);
      }
    }

    private void relay(LongChannel in, LongChannel out) throws InterruptedException {
      for (long i = share.from(); i < share.to(); i++) {
        out.send((SplitMix.mix(in.receive(IF_CLOSED), work) & Long.MAX_VALUE) + 1);
      }
    }

    Answer receive() throws InterruptedException {
      LongChannel in = links.getLast();
      long count = 0;
      long sum = 0;
      for (long i = share.from(); i < share.to(); i++) {
        sum += in.receive(IF_CLOSED);
        count++;
      }
      return new Answer(count, sum);
    }
  }
}
