package lib.tuned;

/** A {@link Channel} of longs, which are never boxed. */
public final class LongChannel extends Channel<long[]> {
  private long[] ring = new long[slots];

  /** A channel between threads. Capacity 0 is a rendezvous; see also {@link #UNBOUNDED}. */
  public LongChannel(int capacity) {
    this(capacity, Parking.threads());
  }

  public LongChannel(int capacity, Parking parking) {
    super(capacity, parking);
  }

  /** Waits for room. Throws IllegalStateException, with the message unsent, if closed. */
  public void send(long message) throws InterruptedException {
    put(message, null);
  }

  /** {@link #send} that returns false where that would wait. */
  public boolean trySend(long message) {
    return offer(message, null);
  }

  /** Waits for a message. Returns {@code whenClosed} once the channel is closed and empty. */
  public long receive(long whenClosed) throws InterruptedException {
    enter();
    if (count == 0) {
      Waiter holder = leaveWithMessage();
      return holder == null ? whenClosed : holder.word;
    }
    long message = ring[head];
    advanceAndLeave();
    return message;
  }

  @Override
  void store(int slot, long word, @Nullable Object item) {
    ring[slot] = word;
  }

  @Override
  void moveOut(int slot, long[] into, int at, int length) {
    if (length == 1) {
      into[at] = ring[slot];
    } else {
      System.arraycopy(ring, slot, into, at, length);
    }
  }

  @Override
  void unpack(Waiter holder, long[] into, int at) {
    into[at] = holder.word;
  }

  @Override
  void regrow(int newSlots) {
    ring = unwound(ring, new long[newSlots]);
  }
}
