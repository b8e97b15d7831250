package lib.tuned.fibers;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import lib.tuned.Handles;
import lib.tuned.Nullable;
import lib.tuned.SpinGuarded;

/**
 * A worker's ready tasks: an unbounded queue, oldest first, and a run-next slot that goes before
 * it.
 *
 * <p>The queue is behind a lock, which costs one atomic instruction, as would taking from the far
 * end of a Chase-Lev deque. Thieves come rarely and take many, so it is seldom contended.
 *
 * @param <T> the type of a task
 */
public final class RunQueue<T> extends SpinGuarded {
  private static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), "next", Object.class);
  private static final VarHandle SIZE = Handles.field(MethodHandles.lookup(), "size", int.class);

  /** Higher keeps the owner out for longer. Lower, and a thief of tiny tasks is mostly idle. */
  private static final int MOST_STOLEN = 4096;

  // Plain: the lock guards them.
  private final ArrayDeque<T> tasks = new ArrayDeque<>();
  private long removed;

  /** Opaque, for a look without the lock. The only one that adds never reads too few. */
  @SuppressWarnings("UnusedVariable") // Through its handle.
  private int size;

  /** Only the owner fills it; the owner and thieves race to empty it. */
  private volatile @Nullable T next;

  /** An empty queue. */
  public RunQueue() {}

  /** Adds a task at the back, and returns whether the queue was empty. Anyone may call it. */
  public boolean add(T task) {
    enter();
    try {
      boolean wasEmpty = tasks.isEmpty();
      tasks.addLast(task);
      return wasEmpty;
    } finally {
      publishAndLeave();
    }
  }

  void addAll(List<T> stolen) {
    enter();
    try {
      tasks.addAll(stolen);
    } finally {
      publishAndLeave();
    }
  }

  /** Fills the run-next slot, whose former task goes to the back. Only the owner may call it. */
  public void putNext(T task) {
    T displaced = pollNext();
    NEXT.setRelease(this, task);
    if (displaced != null) {
      add(displaced);
    }
  }

  /** The task that is to run now. */
  public @Nullable T poll() {
    T first = pollNext();
    return first == null ? pollOldest() : first;
  }

  /** Does what {@link #add} and then {@link #poll} would, under one lock. It is for the owner. */
  public T rotate(T task) {
    T first = pollNext();
    if (first != null) {
      add(task);
      return first;
    }
    enter();
    first = tasks.pollFirst();
    if (first != null) {
      tasks.addLast(task);
      removed++;
    }
    leave();
    return first == null ? task : first;
  }

  /** Empties the run-next slot. */
  @SuppressWarnings("unchecked") // The field holds only a T.
  public @Nullable T pollNext() {
    return next == null ? null : (T) NEXT.getAndSet(this, null);
  }

  /** Takes the task at the front. */
  public @Nullable T pollOldest() {
    if (!hasQueued()) {
      return null;
    }
    enter();
    T oldest = tasks.pollFirst();
    if (oldest != null) {
      removed++;
    }
    publishAndLeave();
    return oldest;
  }

  /** Takes this task out if it is the one at the back, and returns whether it was. */
  @SuppressWarnings("ReferenceEquality") // A task is only ever itself.
  public boolean takeNewest(T task) {
    enter();
    boolean newest = tasks.peekLast() == task;
    if (newest) {
      tasks.removeLast();
    }
    publishAndLeave();
    return newest;
  }

  /** A mark behind the tasks that are queued now. */
  public long mark() {
    enter();
    long mark = removed + tasks.size();
    leave();
    return mark;
  }

  /** Takes the older half, rounded up, if a task from before the mark is still waiting. */
  public List<T> stealHalf(long mark) {
    if (!hasQueued()) {
      return List.of();
    }
    enter();
    try {
      if (removed >= mark) {
        return List.of();
      }
      int share = Math.min(MOST_STOLEN, Math.ceilDiv(tasks.size(), 2));
      List<T> stolen = new ArrayList<>(share);
      while (stolen.size() < share) {
        stolen.add(tasks.removeFirst());
      }
      removed += share;
      return stolen;
    } finally {
      publishAndLeave();
    }
  }

  /** It sees every task whose adding happened before, and may miss a later one. */
  boolean isEmpty() {
    return !hasQueued() && next == null;
  }

  private boolean hasQueued() {
    return (int) SIZE.getOpaque(this) > 0;
  }

  private void publishAndLeave() {
    SIZE.setOpaque(this, tasks.size());
    leave();
  }
}
