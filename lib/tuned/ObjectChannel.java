package lib.tuned;

import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeoutException;

/**
 * A {@link Channel} of objects, none of them null. It keeps no hold on what it has delivered.
 *
 * @param <T> the type of a message
 */
@SuppressWarnings("unchecked") // Only a T is ever sent.
public final class ObjectChannel<T> extends Channel<Object[]> {
  Object[] ring = new Object[slots];

  /** How many messages a {@link #asQueue} view has taken from behind the oldest. */
  long plucked;

  /** A channel between threads. Capacity 0 is a rendezvous; see also {@link #UNBOUNDED}. */
  public ObjectChannel(int capacity) {
    this(capacity, Parking.threads());
  }

  /** A channel between tasks that block in this way. */
  public ObjectChannel(int capacity, Parking parking) {
    super(capacity, parking);
  }

  /** Waits for room. Throws IllegalStateException, with the message unsent, if closed. */
  public void send(T message) throws InterruptedException {
    put(0, Objects.requireNonNull(message), Deadlines.NEVER);
  }

  /** {@link #send(Object)} that returns false once it has waited for so long. */
  public boolean send(T message, Duration timeout) throws InterruptedException {
    return put(0, Objects.requireNonNull(message), Deadlines.nanosOf(timeout));
  }

  /** {@link #send(Object)} that returns false where that would wait. */
  public boolean trySend(T message) {
    return offer(0, Objects.requireNonNull(message));
  }

  /** A send for a {@link Select} to do. */
  public Send sending(T message) {
    return new Send(this, 0, Objects.requireNonNull(message));
  }

  /** Waits for a message. Returns null once the channel is closed and empty. */
  public @Nullable T receive() throws InterruptedException {
    enter();
    return count > 0 ? takeOldestAndLeave() : itemOf(leaveWithHolder(Deadlines.NEVER));
  }

  /** {@link #receive()} that throws once it has waited for so long. */
  public @Nullable T receive(Duration timeout) throws InterruptedException, TimeoutException {
    long nanos = Deadlines.nanosOf(timeout);
    enter();
    if (count > 0) {
      return takeOldestAndLeave();
    }
    Waiter holder = leaveWithHolder(nanos);
    if (holder == null) {
      throw new TimeoutException("no message came in " + timeout);
    }
    return itemOf(holder);
  }

  /** A message if one is ready. {@link #tryDrain} also tells whether the channel is closed. */
  public @Nullable T tryReceive() {
    enter();
    if (count > 0) {
      return takeOldestAndLeave();
    }
    Waiter holder = leaveIfHeld();
    if (holder == null) {
      leave();
    }
    return itemOf(holder);
  }

  /**
   * This channel as a queue of what it has buffered. Once the channel is closed, adding throws
   * IllegalStateException, and so does {@code take} when nothing is left. Iterators see the
   * messages that were there when they were made.
   */
  public BlockingQueue<T> asQueue() {
    return new QueueView<>(this);
  }

  T takeOldestAndLeave() {
    Object message = ring[head];
    ring[head] = null;
    advanceAndLeave();
    return (T) message;
  }

  private @Nullable T itemOf(@Nullable Waiter holder) {
    return holder == null || holder.refused ? null : (T) holder.takeItem();
  }

  @Override
  boolean isNarrow(Object[] into) {
    return into.getClass() != Object[].class;
  }

  @Override
  boolean fits(@Nullable Object item, Object[] into) {
    return !isNarrow(into) || into.getClass().componentType().isInstance(item);
  }

  @Override
  void store(int slot, long word, @Nullable Object item) {
    ring[slot] = item;
  }

  @Override
  int moveOut(int slot, Object[] into, int at, int length) {
    int fitting = isNarrow(into) ? 0 : length;
    while (fitting < length && fits(ring[slot + fitting], into)) {
      fitting++;
    }
    System.arraycopy(ring, slot, into, at, fitting);
    Arrays.fill(ring, slot, slot + fitting, null);
    return fitting;
  }

  @Override
  void unpack(Waiter holder, Object[] into, int at) {
    into[at] = holder.item;
    holder.item = null;
  }

  @Override
  void regrow(int newSlots) {
    ring = unwound(ring, new Object[newSlots]);
  }
}
