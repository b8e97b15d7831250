package lib.tuned;

import java.util.Arrays;
import java.util.Objects;

/** A {@link Channel} of objects, none of them null. It keeps no hold on what it has delivered. */
public final class ObjectChannel<T> extends Channel<Object[]> {
  private Object[] ring = new Object[slots];

  /** A channel between threads. Capacity 0 is a rendezvous; see also {@link #UNBOUNDED}. */
  public ObjectChannel(int capacity) {
    this(capacity, Parking.threads());
  }

  public ObjectChannel(int capacity, Parking parking) {
    super(capacity, parking);
  }

  /** Waits for room. Throws IllegalStateException, with the message unsent, if closed. */
  public void send(T message) throws InterruptedException {
    put(0, Objects.requireNonNull(message));
  }

  /** {@link #send} that returns false where that would wait. */
  public boolean trySend(T message) {
    return offer(0, Objects.requireNonNull(message));
  }

  /** Waits for a message. Returns null once the channel is closed and empty. */
  @SuppressWarnings("unchecked") // Only a T is ever sent.
  public @Nullable T receive() throws InterruptedException {
    enter();
    if (count == 0) {
      Waiter holder = leaveWithMessage();
      return holder == null ? null : (T) holder.item;
    }
    Object message = ring[head];
    ring[head] = null;
    advanceAndLeave();
    return (T) message;
  }

  @Override
  boolean isNarrow(Object[] into) {
    return into.getClass() != Object[].class;
  }

  @Override
  Object itemAt(int slot) {
    return ring[slot];
  }

  @Override
  void store(int slot, long word, @Nullable Object item) {
    ring[slot] = item;
  }

  @Override
  void moveOut(int slot, Object[] into, int at, int length) {
    System.arraycopy(ring, slot, into, at, length);
    Arrays.fill(ring, slot, slot + length, null);
  }

  @Override
  void unpack(Waiter holder, Object[] into, int at) {
    into[at] = holder.item;
  }

  @Override
  void regrow(int newSlots) {
    ring = unwound(ring, new Object[newSlots]);
  }
}
