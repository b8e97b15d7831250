package lib.tuned;

import java.lang.reflect.Array;
import java.time.Duration;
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
 * interrupt is noticed only by an operation that has to wait. An operation that is interrupted or
 * times out has had no effect: if a peer completes it at the same moment, it succeeds, and the
 * interrupt is kept.
 *
 * @param <A> the type of an array of messages
 */
public abstract sealed class Channel<A> extends Ring<A> implements AutoCloseable
    permits LongChannel, ObjectChannel {
  /** The capacity of a channel whose senders never wait. */
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  /** What a drain returns once the channel is closed and empty. */
  public static final int CLOSED = -1;

  final Parking parking;

  // Plain: the lock guards them.
  private final WaitQueue senders = new WaitQueue();
  private final WaitQueue receivers = new WaitQueue();
  private @Nullable Watch watches;
  private boolean closed;

  Channel(int capacity, Parking parking) {
    super(capacity);
    this.parking = Objects.requireNonNull(parking, "parking");
  }

  /** Copies the holder's message into the array. */
  abstract void unpack(Waiter holder, A into, int at);

  /** Whether the array's type could refuse a message. */
  boolean isNarrow(A into) {
    return false;
  }

  boolean fits(@Nullable Object item, A into) {
    return true;
  }

  /**
   * Waits for a message, then takes as many as are ready and fit. Returns how many, or {@link
   * #CLOSED}. Throws ArrayStoreException, and leaves the message, if the array cannot hold its
   * type.
   */
  public final int drain(A into) throws InterruptedException {
    return drain(into, Deadlines.NEVER);
  }

  /** {@link #drain(Object)} that returns 0 once it has waited for so long. */
  public final int drain(A into, Duration timeout) throws InterruptedException {
    return drain(into, Deadlines.nanosOf(timeout));
  }

  /** {@link #drain(Object)} that returns 0 where that would wait. */
  public final int tryDrain(A into) {
    int taken = enterAndTake(into);
    if (taken == 0) {
      leave();
    }
    return taken;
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
      waiter.item = null;
    }
    Waiter.wakeAll(blocked);
  }

  final int drain(A into, long nanos) throws InterruptedException {
    if (isNarrow(into)) {
      // A select is never handed a message, so none leaves the channel before it is seen to fit.
      return new Select<>(List.of(this)).choose(into, List.of(), nanos);
    }
    int taken = enterAndTake(into);
    if (taken != 0) {
      return taken;
    }
    Waiter self = leaveAndAwaitSender(nanos);
    return self == null ? 0 : handedTo(self, into);
  }

  /** What a drain returns after its wait. */
  final int handedTo(Waiter self, A into) {
    if (self.refused) {
      return CLOSED;
    }
    unpack(self, into, 0);
    return 1;
  }

  final boolean put(long word, @Nullable Object item, long nanos) throws InterruptedException {
    return enterAndDeliver(word, item) || leaveAndAwaitReceiver(word, item, nanos);
  }

  final boolean offer(long word, @Nullable Object item) {
    if (enterAndDeliver(word, item)) {
      return true;
    }
    leave();
    return false;
  }

  /** Returns false, with the lock still held, if the message has nowhere to go. */
  final boolean enterAndDeliver(long word, @Nullable Object item) {
    enter();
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
    append(word, item);
    leaveAndTellSelects();
    return true;
  }

  private boolean leaveAndAwaitReceiver(long word, @Nullable Object item, long nanos)
      throws InterruptedException {
    if (nanos <= 0) {
      leave();
      return false;
    }
    Waiter self = waiterOrLeave();
    leaveAsSender(self, word, item);
    if (!senders.await(self, Deadlines.after(nanos), this)) {
      return false;
    }
    requireAccepted(self);
    return true;
  }

  final void leaveAsSender(Waiter self, long word, @Nullable Object item) {
    self.word = word;
    self.item = item;
    self.sending = true;
    self.refused = false;
    senders.add(self);
    // At capacity 0, a waiting sender is the only sign of a message.
    leaveAndTellSelects();
  }

  final void leaveAsReceiver(Waiter self) {
    self.sending = false;
    self.refused = false;
    receivers.add(self);
    leave();
  }

  /** With the ring empty, gets a waiter that holds a message or was refused. Null is a timeout. */
  final @Nullable Waiter leaveWithHolder(long nanos) throws InterruptedException {
    Waiter holder = leaveIfHeld();
    return holder == null ? leaveAndAwaitSender(nanos) : holder;
  }

  /** The same, but where that would wait it returns null, with the lock still held. */
  final @Nullable Waiter leaveIfHeld() {
    Waiter holder = closed ? Proxy.REFUSED : pollSender();
    if (holder != null) {
      leave();
    }
    return holder;
  }

  private @Nullable Waiter leaveAndAwaitSender(long nanos) throws InterruptedException {
    if (nanos <= 0) {
      leave();
      return null;
    }
    Waiter self = waiterOrLeave();
    leaveAsReceiver(self);
    return receivers.await(self, Deadlines.after(nanos), this) ? self : null;
  }

  /** Frees the slot at the head, which the caller has read, for the sender that waited longest. */
  final void advanceAndLeave() {
    advance(1);
    Waiter sender = pollSender();
    if (sender == null) {
      leave();
    } else {
      admit(sender);
      leave();
      sender.wake();
    }
  }

  /**
   * Does what many receives would: the ring first, then the senders waiting behind it. Returns 0,
   * with the lock still held, where a receive would wait.
   */
  final int enterAndTake(A into) {
    // Checked before the lock is taken: nothing may throw while it is held.
    int room = roomIn(into);
    enter();
    int taken = count == 0 ? 0 : moveOldest(into, room);
    Waiter served = null;
    for (Waiter sender = senders.peek(); sender != null; sender = senders.peek()) {
      boolean direct = count == 0 && taken < room && fits(sender.item, into);
      if (!direct && count == capacity) {
        break;
      }
      senders.poll();
      if (!sender.claim()) {
        continue;
      }
      if (direct) {
        unpack(sender, into, taken++);
      } else {
        admit(sender);
      }
      sender.next = served;
      served = sender;
    }
    if (taken == 0) {
      return nothingFor(into);
    }
    leave();
    Waiter.wakeAll(served);
    return taken;
  }

  private int nothingFor(A into) {
    if (count > 0 || !senders.isEmpty()) {
      leave();
      throw new ArrayStoreException(
          "the next message is no " + into.getClass().componentType().getName());
    }
    if (closed) {
      leave();
      return CLOSED;
    }
    return 0;
  }

  /** Wakes the ticket at the next message or close. Returns false if there is one already. */
  final boolean watch(Ticket ticket) {
    enter();
    try {
      Waiter sender = senders.peek();
      while (sender instanceof Proxy own && own.ticket.equals(ticket)) {
        sender = sender.next;
      }
      if (count > 0 || sender != null || closed) {
        return false;
      }
      watches = new Watch(ticket, watches);
      return true;
    } finally {
      leave();
    }
  }

  /** Says that a watching ticket has been spent. */
  final void unwatch() {
    enter();
    try {
      watches = Watch.afterOneLeft(watches);
    } finally {
      leave();
    }
  }

  /** Queues a select's message. Returns false if a send would not have to wait. */
  final boolean queue(Proxy proxy, long word, @Nullable Object item) {
    enter();
    if (closed || count < capacity || !receivers.isEmpty()) {
      leave();
      return false;
    }
    leaveAsSender(proxy, word, item);
    return true;
  }

  final void withdraw(Proxy proxy) {
    senders.withdraw(proxy, this);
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

  private @Nullable Waiter pollSender() {
    Waiter sender = senders.poll();
    while (sender != null && !sender.claim()) {
      sender = senders.poll();
    }
    return sender;
  }

  private void admit(Waiter sender) {
    append(sender.word, sender.item);
    sender.item = null;
  }

  private Waiter waiterOrLeave() {
    try {
      return Waiter.from(parking);
    } catch (Throwable e) {
      leave();
      throw e;
    }
  }

  private int roomIn(A into) {
    int room = Array.getLength(into);
    if (room == 0) {
      throw new IllegalArgumentException("cannot drain into an empty array");
    }
    return room;
  }

  static void requireAccepted(Waiter sender) {
    if (sender.refused) {
      throw closedToSenders();
    }
  }

  private static IllegalStateException closedToSenders() {
    return new IllegalStateException("the channel is closed");
  }
}
