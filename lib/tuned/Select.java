package lib.tuned;

import java.util.ArrayList;
import java.util.List;

/**
 * Receives from whichever of several channels is ready, taking them in turn so that none starves. A
 * select belongs to one task; its channels may have any other receivers and selects.
 *
 * <p>As with crossbeam's {@code Select::ready}, a waiting select is only told that a channel has
 * changed, and then tries them again. No message is ever promised to it, so none can be lost when
 * two arrive at once or the wait is interrupted. The price is that {@code trySend} on a rendezvous
 * does not see it as a receiver, and that plain receivers are served first.
 *
 * @param <A> the type of an array of messages
 */
public final class Select<A> {
  private final List<Channel<A>> open;
  private final Parking parking;
  private Channel<A> source;
  private int turn;

  public Select(List<? extends Channel<A>> channels) {
    if (channels.isEmpty()) {
      throw new IllegalArgumentException("a select needs a channel");
    }
    open = new ArrayList<>(List.copyOf(channels));
    source = open.getFirst();
    parking = source.parking;
  }

  /**
   * {@link Channel#drain} on one channel that is ready; an array of length 1 takes one message.
   * Returns {@link Channel#CLOSED} once all of them are closed and empty.
   */
  public int drain(A into) throws InterruptedException {
    int taken = tryDrain(into);
    while (taken == 0) {
      awaitChange();
      taken = tryDrain(into);
    }
    return taken;
  }

  /** The channel that the latest messages came from. */
  public Channel<A> source() {
    return source;
  }

  private int tryDrain(A into) {
    for (int untried = open.size(); untried > 0; untried--) {
      if (turn >= open.size()) {
        turn = 0;
      }
      Channel<A> channel = open.get(turn++);
      int taken = channel.tryDrain(into);
      if (taken > 0) {
        source = channel;
        return taken;
      }
      if (taken == Channel.CLOSED) {
        open.remove(--turn);
      }
    }
    return open.isEmpty() ? Channel.CLOSED : 0;
  }

  private void awaitChange() throws InterruptedException {
    Waiter self = Waiter.from(parking);
    // A channel checks and registers under one lock, so a message since tryDrain is not missed.
    int watched = 0;
    while (watched < open.size() && open.get(watched).watch(self)) {
      watched++;
    }
    boolean interrupted = watched == open.size() && !self.await();
    for (int i = 0; i < watched; i++) {
      open.get(i).unwatch(self);
    }
    if (interrupted) {
      throw new InterruptedException();
    }
  }
}
