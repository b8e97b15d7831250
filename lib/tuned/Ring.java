package lib.tuned;

/**
 * A channel's buffer, which grows as it fills. Its fields are plain, and the lock guards them.
 *
 * <p>A message is a word or an item. Both are passed, and the compiler drops the unused one.
 *
 * @param <A> the type of an array of messages
 */
abstract class Ring<A> extends SpinGuarded {
  /** Higher, and an unbounded channel is large from the start. */
  private static final int MOST_SLOTS_AT_FIRST = 4096;

  final int capacity;

  // There is a power of two of slots; it is count that enforces the capacity.
  int slots;
  int head;
  int count;

  /** How many messages have left the ring. */
  long passed;

  Ring(int capacity) {
    if (capacity < 0) {
      throw new IllegalArgumentException("capacity must be 0 or more, not " + capacity);
    }
    this.capacity = capacity;
    int wanted = Math.clamp(capacity, 1, MOST_SLOTS_AT_FIRST);
    slots = Integer.highestOneBit(2 * wanted - 1);
  }

  abstract void store(int slot, long word, @Nullable Object item);

  /** Stops at a message that the array cannot hold. Returns how many it moved. */
  abstract int moveOut(int slot, A into, int at, int length);

  /** Replaces the ring with one of this size that starts with the messages of the old. */
  abstract void regrow(int newSlots);

  /** The slot of the message that has so many before it. */
  final int slotAt(int place) {
    return (head + place) & (slots - 1);
  }

  final void append(long word, @Nullable Object item) {
    if (count == slots) {
      grow();
    }
    store(slotAt(count), word, item);
    count++;
  }

  final void advance(int length) {
    head = slotAt(length);
    count -= length;
    passed += length;
  }

  /** Moves the oldest messages to the start of the array, and returns how many. */
  final int moveOldest(A into, int room) {
    int wanted = Math.min(room, count);
    int beforeWrap = Math.min(wanted, slots - head);
    int moved = moveOut(head, into, 0, beforeWrap);
    if (moved == beforeWrap && moved < wanted) {
      moved += moveOut(0, into, moved, wanted - moved);
    }
    advance(moved);
    return moved;
  }

  /** Copies a full ring, oldest message first. */
  final <R> R unwound(R ring, R larger) {
    System.arraycopy(ring, head, larger, 0, slots - head);
    System.arraycopy(ring, 0, larger, slots - head, head);
    return larger;
  }

  private void grow() {
    try {
      regrow(Math.multiplyExact(slots, 2));
    } catch (Throwable e) {
      leave();
      throw e;
    }
    head = 0;
    slots *= 2;
  }
}
