package lib.tuned;

/** Stands among a channel's senders for a select, of whose proxies only one can be claimed. */
final class Proxy extends Waiter {
  /** What a receiver gets from a channel that is closed and empty. It is never changed. */
  static final Waiter REFUSED = new Proxy(new Ticket(Parking.threads().newWaiter()));

  static {
    REFUSED.refused = true;
  }

  final Ticket ticket;

  Proxy(Ticket ticket) {
    this.ticket = ticket;
    fallAsleep();
  }

  /** Asked once the select's wait is over. */
  boolean wasTaken() {
    return isWoken() && !refused;
  }

  @Override
  boolean claim() {
    return ticket.claim();
  }

  @Override
  protected void resume() {
    ticket.waiter.wake();
  }

  @Override
  public boolean await() {
    throw new UnsupportedOperationException("the select waits on its ticket");
  }
}
