package lib.tuned;

import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** A {@link Channel} of longs, which are never boxed. */
public final class LongChannel extends Channel<long[]> {
  private long[] ring = new long[slots];

  /** A channel between threads. Capacity 0 is a rendezvous; see also {@link #UNBOUNDED}. */
  public LongChannel(int capacity) {
    this(capacity, Parking.threads());
  }

  /** A channel between tasks that block in this way. */
  public LongChannel(int capacity, Parking parking) {
    super(capacity, parking);
  }

  /** Waits for room. Throws IllegalStateException, with the message unsent, if closed. */
  public void send(long message) throws InterruptedException {
    put(message, null, Deadlines.NEVER);
  }

  /** {@link #send(long)} that returns false once it has waited for so long. */
  public boolean send(long message, Duration timeout) throws InterruptedException {
    return put(message, null, Deadlines.nanosOf(timeout));
  }

  /** {@link #send(long)} that returns false where that would wait. */
  public boolean trySend(long message) {
    return offer(message, null);
  }

  /** A send for a {@link Select} to do. */
  public Send sending(long message) {
    return new Send(this, message, null);
  }

  /** Waits for a message. Returns {@code whenClosed} once the channel is closed and empty. */
  public long receive(long whenClosed) throws InterruptedException {
    enter();
    if (count > 0) {
      return takeOldestAndLeave();
    }
    return wordOf(leaveWithHolder(Deadlines.NEVER), whenClosed);
  }

  /** {@link #receive(long)} that throws once it has waited for so long. */
  public long receive(long whenClosed, Duration timeout)
      throws InterruptedException, TimeoutException {
    long nanos = Deadlines.nanosOf(timeout);
    enter();
    if (count > 0) {
      return takeOldestAndLeave();
    }
    Waiter holder = leaveWithHolder(nanos);
    if (holder == null) {
      throw new TimeoutException("no message came in " + timeout);
    }
    return wordOf(holder, whenClosed);
  }

  /** A message if one is ready. {@link #tryDrain} also tells whether the channel is closed. */
  public long tryReceive(long whenNone) {
    enter();
    if (count > 0) {
      return takeOldestAndLeave();
    }
    Waiter holder = leaveIfHeld();
    if (holder == null) {
      leave();
    }
    return wordOf(holder, whenNone);
  }

  long takeOldestAndLeave() {
    long message = ring[head];
    advanceAndLeave();
    return message;
  }

  static long wordOf(@Nullable Waiter holder, long whenNone) {
    return holder == null || holder.refused ? whenNone : holder.takeWord();
  }

  @Override
  void store(int slot, long word, @Nullable Object item) {
    ring[slot] = word;
  }

  @Override
  int moveOut(int slot, long[] into, int at, int length) {
    if (length == 1) {
      into[at] = ring[slot];
    } else {
      System.arraycopy(ring, slot, into, at, length);
    }
    return length;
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
