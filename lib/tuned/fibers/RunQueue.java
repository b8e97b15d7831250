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
 */
public final class RunQueue<T> extends SpinGuarded {
  private static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), "next", Object.class);

  /** Higher keeps the owner out for longer. Lower, and a thief of tiny tasks is mostly idle. */
  private static final int MOST_STOLEN = 4096;

  private final ArrayDeque<T> tasks = new ArrayDeque<>();
  private long removed;

  /** Only the owner fills it; the owner and thieves race to empty it. */
  private volatile @Nullable T next;

  /** Adds a task at the back, and returns whether the queue was empty. Anyone may call it. */
  public boolean add(T task) {
    enter();
    try {
      boolean wasEmpty = tasks.isEmpty();
      tasks.addLast(task);
      return wasEmpty;
    } finally {
      leave();
    }
  }

  void addAll(List<T> stolen) {
    enter();
    try {
      tasks.addAll(stolen);
    } finally {
      leave();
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

  @SuppressWarnings("unchecked") // The field holds only a T.
  public @Nullable T pollNext() {
    return next == null ? null : (T) NEXT.getAndSet(this, null);
  }

  public @Nullable T pollOldest() {
    enter();
    T oldest = tasks.pollFirst();
    if (oldest != null) {
      removed++;
    }
    leave();
    return oldest;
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
    enter();
    try {
      if (removed >= mark || tasks.isEmpty()) {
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
      leave();
    }
  }

  boolean isEmpty() {
    enter();
    boolean empty = tasks.isEmpty();
    leave();
    return empty;
  }
}
