//SOURCES ../../lib/tuned/carriers/Agent.java

package lib.tuned.carriers;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jetbrains.lincheck.datastructures.Validate;

/** What the tests need of the scheduler's insides, and its races for the model checker. */
public final class CarrierInsides {
  private CarrierInsides() {}

  public static String obstacleOn(int jdk) {
    return Agent.obstacleOn(jdk);
  }

  /** The ring wraps and grows while two steal. Every task must come out once. */
  public static class OwnerAndTwoThieves {
    private final ReadyQueue<Integer> queue = new ReadyQueue<>(2);
    private final Queue<Integer> taken = new ConcurrentLinkedQueue<>();

    public void first() {
      queue.add(1);
      queue.putNext(2);
      queue.putNext(3);
      keep(queue.poll());
      queue.add(4);
      queue.add(5);
      drain(queue);
    }

    public void second() {
      ReadyQueue<Integer> own = new ReadyQueue<>(1);
      queue.stealHalf(own);
      drain(own);
    }

    public void third() {
      ReadyQueue<Integer> own = new ReadyQueue<>(1);
      if (!queue.stealNext(own)) {
        queue.stealHalf(own);
      }
      drain(own);
    }

    @Validate
    public void validate() {
      List<Integer> all = new ArrayList<>(taken);
      all.sort(null);
      if (!all.equals(List.of(1, 2, 3, 4, 5))) {
        throw new IllegalStateException("got " + all);
      }
    }

    private void drain(ReadyQueue<Integer> own) {
      for (Integer task = own.poll(); task != null; task = own.poll()) {
        taken.add(task);
      }
    }

    private void keep(Integer task) {
      if (task != null) {
        taken.add(task);
      }
    }
  }

  /** A task is queued while one searcher falls asleep and another finds other work. */
  public static class TaskAgainstSearchers implements Idlers.Crew {
    private final AtomicBoolean queued = new AtomicBoolean();
    private final Idlers idlers = new Idlers(this);
    private final Unstarted[] all = {new Unstarted(), new Unstarted(), new Unstarted()};

    public TaskAgainstSearchers() {
      idlers.allow(3, 3);
      for (Unstarted carrier : all) {
        idlers.startSearching(carrier);
      }
      idlers.stopSearching(all[0]);
    }

    public void first() {
      queued.set(true);
      idlers.keepWatch();
    }

    public void second() {
      idlers.prepareToPark(all[1]);
    }

    public void third() {
      idlers.stopSearching(all[2]);
    }

    @Validate
    public void validate() {
      if (!all[1].called) {
        throw new IllegalStateException("nobody looks for the task");
      }
    }

    @Override
    public Idlers.Member[] all() {
      return all;
    }

    @Override
    public boolean anyInInbox() {
      return false;
    }

    @Override
    public boolean anyInQueues() {
      return queued.get();
    }

    @Override
    public void callAnother() {
      throw new IllegalStateException("the parked one was not found");
    }
  }

  private static final class Unstarted extends Idlers.Member {
    volatile boolean called;

    @Override
    void unpark() {
      called = true;
    }
  }
}
