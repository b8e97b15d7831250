package lib.tuned.carriers;

import java.util.Queue;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import lib.tuned.Nullable;

/**
 * A carrier's ready tasks: an unbounded queue, oldest first, and a run-next slot that goes before
 * it. Only the owner adds. It and thieves race for the head, as in Go's runq.
 *
 * <p>It has no lock, because a virtual thread adds to it, and could yield or run out of stack while
 * it held one. Room is made before a task is taken from anywhere, so a full heap loses none.
 *
 * @param <T> the type of a task
 */
@SuppressWarnings({"unchecked", "rawtypes"}) // It only ever holds a T.
final class ReadyQueue<T> extends Padded {
  // A VarHandle would be linked at its first use in each place, which takes memory and monitors.
  private static final AtomicLongFieldUpdater<ReadyQueue> HEAD =
      AtomicLongFieldUpdater.newUpdater(ReadyQueue.class, "head");
  private static final AtomicLongFieldUpdater<ReadyQueue> TAIL =
      AtomicLongFieldUpdater.newUpdater(ReadyQueue.class, "tail");
  private static final AtomicLongFieldUpdater<ReadyQueue> TAKEN =
      AtomicLongFieldUpdater.newUpdater(ReadyQueue.class, "taken");
  private static final AtomicReferenceFieldUpdater<ReadyQueue, Object> NEXT =
      AtomicReferenceFieldUpdater.newUpdater(ReadyQueue.class, Object.class, "next");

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
    TAIL.lazySet(this, end + 1);
  }

  /** Adds the oldest task of another queue, if there is one. */
  boolean addFrom(Queue<T> source) {
    withRoomFor(1);
    T task = source.poll();
    if (task != null) {
      add(task);
    }
    return task != null;
  }

  /**
   * Fills the run-next slot, or empties it. Its former task goes to the back. It ends with a full
   * fence.
   */
  void putNext(@Nullable T task) {
    // Only the owner fills the slot.
    if (next == null) {
      next = task;
      return;
    }
    Object[] places = withRoomFor(1);
    long end = tail;
    int place = placeOf(end, places);
    Object displaced = NEXT.getAndSet(this, task);
    // No call from here on: it could overflow the stack, and lose that task.
    if (displaced != null) {
      places[place] = displaced;
      tail = end + 1;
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
      TAKEN.lazySet(this, taken + 1);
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
        TAIL.lazySet(thiefs, end + share);
        return true;
      }
      clear(into, end, end + share);
    }
  }

  /** Moves the task in the run-next slot to the caller's own queue, if there is one. */
  boolean stealNext(ReadyQueue<T> thiefs) {
    thiefs.withRoomFor(1);
    T task = pollNext();
    if (task != null) {
      thiefs.add(task);
    }
    return task != null;
  }

  /** How many tasks have ever joined the back. */
  long added() {
    return tail;
  }

  /** Whether any of the first so many is still there. */
  boolean stillQueues(long added) {
    return head < added;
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

  /** Makes sure that so many can be added without growing. */
  Object[] withRoomFor(int more) {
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
