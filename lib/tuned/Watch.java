package lib.tuned;

/**
 * The selects that wait on one channel. A select waits on several, so it cannot be the link.
 *
 * <p>One that leaves stays in the list, with its ticket spent, until half have left. Searching for
 * each would take quadratic time where many selects share a channel.
 */
final class Watch {
  private final Ticket ticket;
  private final @Nullable Watch next;
  private final int length;

  /** How many have left. It counts only in the first, and the channel's lock guards it. */
  private int left;

  Watch(Ticket ticket, @Nullable Watch next) {
    this.ticket = ticket;
    this.next = next;
    this.length = next == null ? 1 : next.length + 1;
    this.left = next == null ? 0 : next.left;
  }

  static void wakeAll(@Nullable Watch first) {
    for (Watch watch = first; watch != null; watch = watch.next) {
      watch.ticket.wake();
    }
  }

  static @Nullable Watch afterOneLeft(@Nullable Watch first) {
    if (first == null || 2 * ++first.left < first.length) {
      return first;
    }
    Watch waiting = null;
    for (Watch watch = first; watch != null; watch = watch.next) {
      if (!watch.ticket.isSpent()) {
        waiting = new Watch(watch.ticket, waiting);
      }
    }
    return waiting;
  }
}
