package lib.tuned;

/** The selects that wait on one channel. A select waits on several, so it cannot be the link. */
final class Watch {
  private final Ticket ticket;
  private final @Nullable Watch next;

  Watch(Ticket ticket, @Nullable Watch next) {
    this.ticket = ticket;
    this.next = next;
  }

  static void wakeAll(@Nullable Watch first) {
    for (Watch watch = first; watch != null; watch = watch.next) {
      watch.ticket.wake();
    }
  }

  static @Nullable Watch without(@Nullable Watch first, Ticket leaving) {
    Watch others = null;
    for (Watch watch = first; watch != null; watch = watch.next) {
      if (!watch.ticket.equals(leaving)) {
        others = new Watch(watch.ticket, others);
      }
    }
    return others;
  }
}
