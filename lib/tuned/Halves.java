package lib.tuned;

import java.util.Objects;

/**
 * A channel's operations in two halves, for a task that has no stack to block. If the first half
 * says that it has queued the waiter, the task suspends itself, and does the second half once the
 * waiter is woken. A wait of this kind cannot be given up.
 */
public final class Halves {
  private Halves() {}

  /** Returns true if the message is sent, and false if it has queued the waiter. */
  public static boolean beginSend(LongChannel channel, long message, Waiter self) {
    if (channel.enterAndDeliver(message, null)) {
      return true;
    }
    channel.leaveAsSender(self, message, null);
    return false;
  }

  /** Returns true if the message is sent, and false if it has queued the waiter. */
  public static <T> boolean beginSend(ObjectChannel<T> channel, T message, Waiter self) {
    if (channel.enterAndDeliver(0, Objects.requireNonNull(message))) {
      return true;
    }
    channel.leaveAsSender(self, 0, message);
    return false;
  }

  /** Throws IllegalStateException if the channel was closed meanwhile. */
  public static void endSend(Waiter self) {
    Channel.requireAccepted(self);
  }

  /** Returns false if it has queued the waiter. {@link #endReceive} follows either way. */
  public static boolean beginReceive(LongChannel channel, Waiter self) {
    channel.enter();
    if (channel.count > 0) {
      self.word = channel.takeOldestAndLeave();
      self.refused = false;
      return true;
    }
    Waiter holder = channel.leaveIfHeld();
    if (holder == null) {
      channel.leaveAsReceiver(self);
      return false;
    }
    self.refused = holder.refused;
    self.word = LongChannel.wordOf(holder, 0);
    return true;
  }

  /** The message, or {@code whenClosed} if the channel was closed and empty. */
  public static long endReceive(Waiter self, long whenClosed) {
    return self.refused ? whenClosed : self.word;
  }

  /** Returns what a drain does, or 0 if it has queued the waiter. */
  public static <A> int beginDrain(Channel<A> channel, A into, Waiter self) {
    if (channel.isNarrow(into)) {
      throw new IllegalArgumentException("the array must be an Object[], or go through a Select");
    }
    int taken = channel.enterAndTake(into);
    if (taken == 0) {
      channel.leaveAsReceiver(self);
    }
    return taken;
  }

  /** Returns what a drain does. */
  public static <A> int endDrain(Channel<A> channel, A into, Waiter self) {
    return channel.handedTo(self, into);
  }

  /**
   * Returns true if one of the select's channels has changed, and false if the waiter will be woken
   * when one does. {@link #endWatch} follows either way, and then {@link Select#tryDrain}.
   */
  public static boolean beginWatch(Select<?> select, Waiter self) {
    Ticket ticket = new Ticket(self);
    return !select.watch(ticket) && ticket.claim();
  }

  /** Takes the select off its channels. */
  public static void endWatch(Select<?> select) {
    select.unwatch();
  }
}
