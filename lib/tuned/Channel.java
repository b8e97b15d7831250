package lib.tuned;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Objects;

/**
 * A blocking, closable, first-in first-out channel for any number of senders and receivers, which
 * buffers exactly its capacity. {@link LongChannel} and {@link ObjectChannel} are its two forms.
 *
 * <p>The algorithm is that of Go's runtime/chan.go: one lock guards a ring and two queues of
 * waiters, and whoever finds a peer waiting completes the peer's operation too. A woken task
 * therefore never competes again. Receivers wait only while the ring is empty, and senders only
 * while it is full. It departs from Go in that the lock only spins, {@link #drain} takes many
 * messages under one lock, the ring can grow, and a {@link Select} is told of messages and not
 * handed them.
 *
 * <p>Tasks are always woken after the lock is released, since waking can be a system call. An
 * interrupt is noticed only by an operation that has to wait, and that operation then has no
 * effect.
 *
 * @param <A> the type of an array of messages
 */
public abstract sealed class Channel<A> extends SpinGuarded implements AutoCloseable
    permits LongChannel, ObjectChannel {
  /** The capacity of a channel whose senders never wait. */
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  /** What a drain returns once the channel is closed and empty. */
  public static final int CLOSED = -1;

  /** A larger ring grows as it fills. Higher, and an unbounded channel is large from the start. */
  private static final int MOST_SLOTS_AT_FIRST = 4096;

  final Parking parking;
  private final int capacity;
  private final WaitQueue senders = new WaitQueue();
  private final WaitQueue receivers = new WaitQueue();
  private @Nullable Watch watches;
  private boolean closed;

  // The ring has a power of two of slots; it is count that enforces the capacity.
  int slots;
  int head;
  int count;

  Channel(int capacity, Parking parking) {
    if (capacity < 0) {
      throw new IllegalArgumentException("capacity must be 0 or more, not " + capacity);
    }
    this.capacity = capacity;
    this.parking = Objects.requireNonNull(parking, "parking");
    int wanted = Math.clamp(capacity, 1, MOST_SLOTS_AT_FIRST);
    slots = Integer.highestOneBit(2 * wanted - 1);
  }

  // A message is a word or an item. Both are passed, and the compiler drops the unused one.

  abstract void store(int slot, long word, @Nullable Object item);

  abstract void moveOut(int slot, A into, int at, int length);

  abstract void unpack(Waiter holder, A into, int at);

  /** Whether the array's type could refuse a message. */
  boolean isNarrow(A into) {
    return false;
  }

  @Nullable
  Object itemAt(int slot) {
    return null;
  }

  /** Replaces the ring with one of this size that starts with the messages of the old. */
  abstract void regrow(int newSlots);

  /**
   * Waits for a message, then takes as many as are ready and fit. Returns how many, or {@link
   * #CLOSED}. Throws ArrayStoreException, and leaves the message, if the array cannot hold its
   * type.
   */
  public final int drain(A into) throws InterruptedException {
    if (isNarrow(into)) {
      // A select is never handed a message, so none leaves the channel before it is seen to fit.
      return new Select<>(List.of(this)).drain(into);
    }
    int room = roomIn(into);
    enter();
    if (hasMessages()) {
      return takeAndLeave(into, room);
    }
    Waiter holder = leaveWithMessage();
    if (holder == null) {
      return CLOSED;
    }
    unpack(holder, into, 0);
    return 1;
  }

  /** {@link #drain} that returns 0 where that would wait. */
  public final int tryDrain(A into) {
    int room = roomIn(into);
    enter();
    if (hasMessages()) {
      return takeAndLeave(into, isNarrow(into) ? fittingOrLeave(into, room) : room);
    }
    int nothing = closed ? CLOSED : 0;
    leave();
    return nothing;
  }

  /**
   * Makes every later or waiting send fail. Receivers still get what is buffered. Closing again
   * does nothing.
   */
  @Override
  public final void close() {
    enter();
    closed = true;
    // One of the two queues is always empty.
    Waiter blocked = senders.isEmpty() ? receivers.pollAll() : senders.pollAll();
    leaveAndTellSelects();
    for (Waiter waiter = blocked; waiter != null; waiter = waiter.next) {
      waiter.refused = true;
      waiter.wake();
    }
  }

  final void put(long word, @Nullable Object item) throws InterruptedException {
    enter();
    if (!deliverAndLeave(word, item)) {
      leaveAndAwaitReceiver(word, item);
    }
  }

  final boolean offer(long word, @Nullable Object item) {
    enter();
    if (deliverAndLeave(word, item)) {
      return true;
    }
    leave();
    return false;
  }

  /** Returns false, with the lock still held, if the message has nowhere to go. */
  private boolean deliverAndLeave(long word, @Nullable Object item) {
    if (closed) {
      leave();
      throw closedToSenders();
    }
    Waiter receiver = receivers.poll();
    if (receiver != null) {
      leave();
      receiver.word = word;
      receiver.item = item;
      receiver.wake();
      return true;
    }
    if (count == capacity) {
      return false;
    }
    if (count == slots) {
      grow();
    }
    append(word, item);
    leaveAndTellSelects();
    return true;
  }

  private void leaveAndAwaitReceiver(long word, @Nullable Object item) throws InterruptedException {
    Waiter self = enqueue(senders);
    self.word = word;
    self.item = item;
    // At capacity 0, a waiting sender is the only sign of a message.
    leaveAndTellSelects();
    await(self, senders);
    if (self.refused) {
      throw closedToSenders();
    }
  }

  /** With the ring empty, gets a waiter that holds the next message, or null if closed. */
  final @Nullable Waiter leaveWithMessage() throws InterruptedException {
    Waiter sender = senders.poll();
    if (sender != null || closed) {
      leave();
      Waiter.wakeAll(sender);
      return sender;
    }
    Waiter self = enqueue(receivers);
    leave();
    await(self, receivers);
    return self.refused ? null : self;
  }

  /** Frees the slot at the head, which the caller has read, for the sender that waited longest. */
  final void advanceAndLeave() {
    advance(1);
    Waiter sender = senders.poll();
    if (sender == null) {
      leave();
    } else {
      append(sender.word, sender.item);
      leave();
      sender.wake();
    }
  }

  /** How many of the next messages a narrow array can hold. */
  private int fittingOrLeave(A into, int room) {
    Class<?> type = into.getClass().componentType();
    int fitting = 0;
    while (fitting < Math.min(room, count)
        && type.isInstance(itemAt((head + fitting) & (slots - 1)))) {
      fitting++;
    }
    Waiter sender = fitting == count ? senders.peek() : null;
    for (; fitting < room && sender != null && type.isInstance(sender.item); sender = sender.next) {
      fitting++;
    }
    if (fitting == 0) {
      leave();
      throw new ArrayStoreException("the next message is no " + type.getName());
    }
    return fitting;
  }

  /** Does what {@code room} receives would: the ring first, then the senders waiting behind it. */
  private int takeAndLeave(A into, int room) {
    int taken = 0;
    while (taken < room && count > 0) {
      int length = Math.min(Math.min(room - taken, count), slots - head);
      moveOut(head, into, taken, length);
      advance(length);
      taken += length;
    }
    Waiter served = null;
    while (taken < room || count < capacity) {
      Waiter sender = senders.poll();
      if (sender == null) {
        break;
      }
      if (taken < room) {
        unpack(sender, into, taken++);
      } else {
        append(sender.word, sender.item);
      }
      sender.next = served;
      served = sender;
    }
    leave();
    Waiter.wakeAll(served);
    return taken;
  }

  /** Wakes the waiter at the next message or close. Returns false if there is one already. */
  final boolean watch(Waiter waiter) {
    enter();
    try {
      if (hasMessages() || closed) {
        return false;
      }
      watches = new Watch(waiter, watches);
      return true;
    } finally {
      leave();
    }
  }

  final void unwatch(Waiter waiter) {
    enter();
    try {
      watches = Watch.without(watches, waiter);
    } finally {
      leave();
    }
  }

  /** All are told, because any one of them may go on to take from another channel. */
  private void leaveAndTellSelects() {
    Watch waiting = watches;
    if (waiting == null) {
      leave();
    } else {
      watches = null;
      leave();
      Watch.wakeAll(waiting);
    }
  }

  private Waiter enqueue(WaitQueue queue) {
    try {
      Waiter self = Waiter.from(parking);
      queue.add(self);
      return self;
    } catch (Throwable e) {
      leave();
      throw e;
    }
  }

  private void await(Waiter self, WaitQueue queue) throws InterruptedException {
    if (self.await()) {
      return;
    }
    enter();
    boolean withdrawn = queue.remove(self);
    leave();
    if (withdrawn) {
      throw new InterruptedException();
    }
    // A peer is already completing the operation, and giving up now would lose its message.
    self.awaitUninterruptibly();
    Thread.currentThread().interrupt();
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

  /** Copies a full ring, oldest message first. */
  final <R> R unwound(R ring, R larger) {
    System.arraycopy(ring, head, larger, 0, slots - head);
    System.arraycopy(ring, 0, larger, slots - head, head);
    return larger;
  }

  private boolean hasMessages() {
    return count > 0 || !senders.isEmpty();
  }

  private void append(long word, @Nullable Object item) {
    store((head + count) & (slots - 1), word, item);
    count++;
  }

  private void advance(int length) {
    head = (head + length) & (slots - 1);
    count -= length;
  }

  /** Checked before the lock is taken: nothing may throw while it is held. */
  private int roomIn(A into) {
    int room = Array.getLength(into);
    if (room == 0) {
      throw new IllegalArgumentException("cannot drain into an empty array");
    }
    return room;
  }

  private static IllegalStateException closedToSenders() {
    return new IllegalStateException("the channel is closed");
  }
}
