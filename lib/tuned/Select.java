package lib.tuned;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Does one of several operations, whichever is ready, taking them in turn so that none starves. A
 * select belongs to one task; its channels may have any other senders, receivers and selects.
 *
 * <p>As with crossbeam's {@code Select::ready}, a select that waits to receive is only told that a
 * channel has changed, and then tries them again. No message is ever promised to it, so none can be
 * lost when two arrive at once or the wait is given up. The price is that {@code trySend} on a
 * rendezvous does not see it as a receiver, and that plain receivers are served first. Its sends
 * queue among the other senders, as in Go, so two selects can meet at a rendezvous.
 *
 * @param <A> the type of an array of messages
 */
public final class Select<A> {
  /** What {@link #drainOrSend} returns when it has sent. */
  public static final int SENT = -2;

  private final List<Channel<A>> open;
  private final Parking parking;
  private @Nullable Channel<A> source;
  private @Nullable Send sent;
  private int turn;

  /** How many of the channels the wait in progress is watching. */
  private int watched;

  /** A select that receives from these channels. It waits as the first of them does. */
  public Select(List<? extends Channel<A>> channels) {
    if (channels.isEmpty()) {
      throw new IllegalArgumentException("a select needs a channel");
    }
    open = new ArrayList<>(List.copyOf(channels));
    source = open.getFirst();
    parking = source.parking;
  }

  private Select(Parking parking) {
    this.open = List.of();
    this.parking = parking;
  }

  /**
   * Does the first of these sends that is ready, and returns it, or nothing once it has waited for
   * so long. Throws IllegalStateException if it comes to a channel that is closed.
   */
  public static Optional<Send> sendOne(List<Send> sends, Duration timeout)
      throws InterruptedException {
    if (sends.isEmpty()) {
      throw new IllegalArgumentException("a select needs a channel");
    }
    Select<long[]> select = new Select<>(sends.getFirst().channel.parking);
    select.drainOrSend(new long[1], sends, timeout);
    return Optional.ofNullable(select.sent);
  }

  /**
   * {@link Channel#drain(Object)} on one channel that is ready; an array of length 1 takes one
   * message. Returns {@link Channel#CLOSED} once all of them are closed and empty.
   */
  public int drain(A into) throws InterruptedException {
    return choose(into, List.of(), Deadlines.NEVER);
  }

  /** {@link #drain(Object)} that returns 0 once it has waited for so long. */
  public int drain(A into, Duration timeout) throws InterruptedException {
    return choose(into, List.of(), Deadlines.nanosOf(timeout));
  }

  /** {@link #drain(Object)} that returns 0 where that would wait. */
  public int tryDrain(A into) {
    return tryEach(into, List.of());
  }

  /**
   * Either drains, or does one of the sends and returns {@link #SENT}. While it has a send to do,
   * it does not return {@link Channel#CLOSED}. Throws IllegalStateException if it comes to a send
   * whose channel is closed.
   */
  public int drainOrSend(A into, List<Send> sends) throws InterruptedException {
    return choose(into, List.copyOf(sends), Deadlines.NEVER);
  }

  /** {@link #drainOrSend(Object, List)} that returns 0 once it has waited for so long. */
  public int drainOrSend(A into, List<Send> sends, Duration timeout) throws InterruptedException {
    return choose(into, List.copyOf(sends), Deadlines.nanosOf(timeout));
  }

  /** The channel that the latest messages came from. */
  public Channel<A> source() {
    return Objects.requireNonNull(source);
  }

  /** The latest send that was done. */
  public Send sent() {
    if (sent == null) {
      throw new IllegalStateException("the select has sent nothing");
    }
    return sent;
  }

  int choose(A into, List<Send> sends, long nanos) throws InterruptedException {
    int outcome = tryEach(into, sends);
    if (outcome != 0 || nanos <= 0) {
      return outcome;
    }
    long deadline = Deadlines.after(nanos);
    while (outcome == 0) {
      Ticket own = new Ticket(Waiter.from(parking));
      Proxy[] proxies = new Proxy[sends.size()];
      boolean inTime;
      try {
        // Whoever has claimed the ticket will wake it, so the task must wait even if one is ready.
        inTime =
            (!(queue(sends, proxies, own) && watch(own)) && own.claim()) || own.await(deadline);
      } finally {
        unwatch();
        outcome = withdraw(sends, proxies);
      }
      if (outcome == 0) {
        outcome = tryEach(into, sends);
      }
      if (!inTime || (deadline != Deadlines.NEVER && Deadlines.now() >= deadline)) {
        break;
      }
    }
    return outcome;
  }

  /** A channel checks and registers under one lock, so a message since the last try is seen. */
  boolean watch(Ticket own) {
    while (watched < open.size() && open.get(watched).watch(own)) {
      watched++;
    }
    return watched == open.size();
  }

  void unwatch() {
    for (; watched > 0; watched--) {
      open.get(watched - 1).unwatch();
    }
  }

  private int tryEach(A into, List<Send> sends) {
    for (int untried = open.size() + sends.size(); untried > 0; untried--) {
      if (turn >= open.size() + sends.size()) {
        turn = 0;
      }
      int outcome = turn < open.size() ? tryToReceive(into) : tryToSend(sends);
      if (outcome != 0) {
        return outcome;
      }
    }
    return open.isEmpty() && sends.isEmpty() ? Channel.CLOSED : 0;
  }

  private int tryToReceive(A into) {
    Channel<A> channel = open.get(turn);
    int taken = channel.tryDrain(into);
    if (taken == Channel.CLOSED) {
      open.remove(turn);
      return 0;
    }
    turn++;
    if (taken > 0) {
      source = channel;
    }
    return taken;
  }

  private int tryToSend(List<Send> sends) {
    Send send = sends.get(turn++ - open.size());
    if (!send.channel.offer(send.word, send.item)) {
      return 0;
    }
    sent = send;
    return SENT;
  }

  /** Returns false at the first send that need not wait. */
  private static boolean queue(List<Send> sends, Proxy[] proxies, Ticket own) {
    for (int i = 0; i < proxies.length; i++) {
      Send send = sends.get(i);
      proxies[i] = new Proxy(own);
      if (!send.channel.queue(proxies[i], send.word, send.item)) {
        return false;
      }
    }
    return true;
  }

  /** Returns {@link #SENT} if a receiver took one of them, and otherwise 0. */
  private int withdraw(List<Send> sends, Proxy[] proxies) {
    int outcome = 0;
    for (int i = 0; i < proxies.length && proxies[i] != null; i++) {
      if (proxies[i].wasTaken()) {
        sent = sends.get(i);
        outcome = SENT;
      } else {
        sends.get(i).channel.withdraw(proxies[i]);
      }
    }
    return outcome;
  }
}
