package lib.tuned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * The deadlines of the tasks that began to wait on one worker: a binary heap, earliest first.
 * PriorityQueue would have to search for a timer to remove it, and most are removed unfired.
 */
public final class Timers extends SpinGuarded {
  private static final VarHandle EARLIEST =
      Handles.field(MethodHandles.lookup(), "earliest", long.class);
  private static final int GONE = -1;

  // Plain: the lock guards them, and each timer's place.
  private final List<Timer> heap = new ArrayList<>();

  /** Opaque. Only the worker lowers it, so the worker never reads too late a time. */
  @SuppressWarnings({"UnusedVariable", "FieldCanBeFinal"}) // Through its handle.
  private long earliest = Deadlines.NEVER;

  /** A deadline, and what happens at it. */
  public abstract static class Timer {
    private final long deadline;
    private int place;

    /** A timer for one of {@link Deadlines}. */
    protected Timer(long deadline) {
      this.deadline = deadline;
    }

    /** It is called at most once, and without the lock. */
    protected abstract void fire();
  }

  /** No timers. */
  public Timers() {}

  /** The first deadline, or {@link Deadlines#NEVER}. */
  public long earliest() {
    return (long) EARLIEST.getOpaque(this);
  }

  /** Only the worker may call it. */
  public void add(Timer timer) {
    enter();
    try {
      heap.add(timer);
      settle(timer, heap.size() - 1);
      publish();
    } finally {
      leave();
    }
  }

  /** Returns false if it has fired or been removed. Anyone may call it. */
  public boolean remove(Timer timer) {
    enter();
    boolean waiting = timer.place != GONE;
    if (waiting) {
      unlink(timer);
    }
    leave();
    return waiting;
  }

  /** Fires every timer whose time has come. Anyone may call it. */
  public void fire(long now) {
    while (earliest() <= now) {
      enter();
      Timer due = heap.isEmpty() || heap.getFirst().deadline > now ? null : heap.getFirst();
      if (due != null) {
        unlink(due);
      }
      leave();
      if (due != null) {
        due.fire();
      }
    }
  }

  private void unlink(Timer timer) {
    Timer last = heap.removeLast();
    if (!last.equals(timer)) {
      settle(last, timer.place);
    }
    timer.place = GONE;
    publish();
  }

  /** Moves a timer up or down from a place that is free, to where it belongs. */
  private void settle(Timer timer, int free) {
    int place = free;
    while (place > 0 && heap.get((place - 1) / 2).deadline > timer.deadline) {
      place = moveInto(place, (place - 1) / 2);
    }
    for (int child = 2 * place + 1; child < heap.size(); child = 2 * place + 1) {
      boolean right =
          child + 1 < heap.size() && heap.get(child + 1).deadline < heap.get(child).deadline;
      int earlier = right ? child + 1 : child;
      if (heap.get(earlier).deadline >= timer.deadline) {
        break;
      }
      place = moveInto(place, earlier);
    }
    heap.set(place, timer);
    timer.place = place;
  }

  /** Returns the place that is free now. */
  private int moveInto(int free, int from) {
    Timer moved = heap.get(from);
    heap.set(free, moved);
    moved.place = free;
    return from;
  }

  private void publish() {
    EARLIEST.setOpaque(this, heap.isEmpty() ? Deadlines.NEVER : heap.getFirst().deadline);
  }
}
