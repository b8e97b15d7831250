package lib.tuned.carriers;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import lib.tuned.Handles;
import lib.tuned.Nullable;

/**
 * A carrier's ready tasks: an unbounded queue, oldest first, and a run-next slot that goes before
 * it. Only the owner adds. It and thieves race for the head, as in Go's runq.
 *
 * <p>It has no lock, because a virtual thread adds to it, and could yield or run out of stack while
 * it held one.
 *
 * @param <T> the type of a task
 */
@SuppressWarnings("unchecked") // It only ever holds a T.
final class ReadyQueue<T> extends Padded {
  private static final VarHandle HEAD = Handles.field(MethodHandles.lookup(), "head", long.class);
  private static final VarHandle TAIL = Handles.field(MethodHandles.lookup(), "tail", long.class);
  private static final VarHandle TAKEN = Handles.field(MethodHandles.lookup(), "taken", long.class);
  private static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), "next", Object.class);

  /** Higher, and a steal is so slow that the owner keeps winning the race for the head. */
  private static final int MOST_STOLEN = 256;

  private volatile long head;

  /** Written with release order, after the task's place in the ring. */
  private volatile long tail;

  /** The owner's turns. It is only a hint to others. */
  private volatile long taken;

  private volatile @Nullable T next;
  private volatile Object[] ring;

  /** Plain: the owner has emptied the places before this one. A thief never writes the ring. */
  private long cleared;

  /** What was waiting at one moment. */
  record Mark(long tail, long taken) {}

  ReadyQueue() {
    this(MOST_STOLEN);
  }

  /** The places at first are a power of two. */
  ReadyQueue(int places) {
    ring = new Object[places];
  }

  /** Adds a task at the back. */
  void add(T task) {
    long end = tail;
    Object[] places = withRoomFor(1);
    places[placeOf(end, places)] = task;
    TAIL.setRelease(this, end + 1);
  }

  /** Fills the run-next slot, whose former task goes to the back. It ends with a full fence. */
  void putNext(T task) {
    T displaced = (T) NEXT.getAndSet(this, task);
    if (displaced != null) {
      add(displaced);
      VarHandle.fullFence();
    }
  }

  /** Moves the task in the run-next slot to the back. */
  void demoteNext() {
    T task = pollNext();
    if (task != null) {
      add(task);
    }
  }

  /** The task that the owner is to run now. Taking one is a full fence. */
  @Nullable
  T poll() {
    T task = pollNext();
    if (task == null) {
      task = pollOldest();
    }
    if (task != null) {
      TAKEN.setOpaque(this, taken + 1);
    }
    return task;
  }

  /**
   * Moves the older half, rounded up, to the caller's own queue. Returns false if there is none.
   */
  boolean stealHalf(ReadyQueue<T> thiefs) {
    while (true) {
      long first = head;
      int share = (int) Math.min(MOST_STOLEN, (tail - first + 1) / 2);
      if (share == 0) {
        return false;
      }
      // Read after the tail, so it has these tasks, unless the head has moved on meanwhile.
      Object[] from = ring;
      Object[] into = thiefs.withRoomFor(share);
      long end = thiefs.tail;
      for (int i = 0; i < share; i++) {
        into[placeOf(end + i, into)] = from[placeOf(first + i, from)];
      }
      if (HEAD.compareAndSet(this, first, first + share)) {
        TAIL.setRelease(thiefs, end + share);
        return true;
      }
      clear(into, end, end + share);
    }
  }

  /** Moves the task in the run-next slot to the caller's own queue, if there is one. */
  boolean stealNext(ReadyQueue<T> thiefs) {
    T task = pollNext();
    if (task != null) {
      thiefs.add(task);
    }
    return task != null;
  }

  Mark mark() {
    return new Mark(tail, taken);
  }

  /** Whether a task that was in the queue at the mark is still there. */
  boolean stillQueues(Mark mark) {
    return head < mark.tail;
  }

  long taken() {
    return taken;
  }

  boolean isEmpty() {
    return next == null && head == tail;
  }

  long size() {
    long first = head;
    return tail - first + (next == null ? 0 : 1);
  }

  private @Nullable T pollNext() {
    return next == null ? null : (T) NEXT.getAndSet(this, null);
  }

  private @Nullable T pollOldest() {
    Object[] places = ring;
    long end = tail;
    for (long first = head; first < end; first = head) {
      if (HEAD.compareAndSet(this, first, first + 1)) {
        T task = (T) places[placeOf(first, places)];
        clearUpTo(first + 1);
        return task;
      }
    }
    clearUpTo(end);
    return null;
  }

  private Object[] withRoomFor(int more) {
    Object[] places = ring;
    return tail + more - cleared <= places.length ? places : makeRoomFor(more);
  }

  private Object[] makeRoomFor(int more) {
    clearUpTo(head);
    Object[] places = ring;
    int needed = Math.toIntExact(tail + more - cleared);
    if (needed <= places.length) {
      return places;
    }
    Object[] larger = new Object[Math.multiplyExact(2, Integer.highestOneBit(needed))];
    for (long at = cleared; at < tail; at++) {
      larger[placeOf(at, larger)] = places[placeOf(at, places)];
    }
    ring = larger;
    return larger;
  }

  /** A place that still held its task would keep an ended thread from being collected. */
  private void clearUpTo(long end) {
    clear(ring, cleared, end);
    cleared = end;
  }

  private static void clear(Object[] places, long from, long to) {
    for (long at = from; at < to; at++) {
      places[placeOf(at, places)] = null;
    }
  }

  private static int placeOf(long at, Object[] places) {
    return (int) at & (places.length - 1);
  }
}
