package lib.tuned;

import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** An {@link ObjectChannel} as a BlockingQueue. No code of the user's runs under the lock. */
@SuppressWarnings("unchecked") // Only a T is ever sent.
final class QueueView<T> extends AbstractQueue<T> implements BlockingQueue<T> {
  private final ObjectChannel<T> channel;

  QueueView(ObjectChannel<T> channel) {
    this.channel = channel;
  }

  @Override
  public boolean offer(T message) {
    return channel.trySend(message);
  }

  @Override
  public boolean offer(T message, long timeout, TimeUnit unit) throws InterruptedException {
    return channel.put(0, Objects.requireNonNull(message), unit.toNanos(timeout));
  }

  @Override
  public void put(T message) throws InterruptedException {
    channel.send(message);
  }

  @Override
  public @Nullable T poll() {
    return channel.tryReceive();
  }

  @Override
  public @Nullable T poll(long timeout, TimeUnit unit) throws InterruptedException {
    Object[] one = new Object[1];
    channel.drain(one, unit.toNanos(timeout));
    return (T) one[0];
  }

  @Override
  public T take() throws InterruptedException {
    T message = channel.receive();
    if (message == null) {
      throw new IllegalStateException("the channel is closed");
    }
    return message;
  }

  @Override
  public @Nullable T peek() {
    channel.enter();
    Object oldest = channel.ring[channel.head];
    channel.leave();
    return (T) oldest;
  }

  @Override
  public int size() {
    channel.enter();
    int size = channel.count;
    channel.leave();
    return size;
  }

  @Override
  public int remainingCapacity() {
    return channel.capacity == Channel.UNBOUNDED ? Integer.MAX_VALUE : channel.capacity - size();
  }

  @Override
  public int drainTo(Collection<? super T> into) {
    return drainTo(into, Integer.MAX_VALUE);
  }

  @Override
  public int drainTo(Collection<? super T> into, int most) {
    if (Objects.requireNonNull(into) instanceof QueueView<?> view && view.channel.equals(channel)) {
      throw new IllegalArgumentException("a queue cannot be drained into itself");
    }
    // Bounded, or senders could keep it going for ever. A waiting sender holds one more.
    long limit = Math.min(most, size() + 1L);
    int moved = 0;
    for (; moved < limit; moved++) {
      T message = poll();
      if (message == null) {
        break;
      }
      into.add(message);
    }
    return moved;
  }

  @Override
  public boolean remove(@Nullable Object unwanted) {
    for (Snapshot messages = new Snapshot(); messages.hasNext(); ) {
      if (Objects.equals(unwanted, messages.next()) && messages.pluck()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Iterator<T> iterator() {
    return new Snapshot();
  }

  /** Not the inherited one, which would expect the size to hold still. */
  @Override
  public Spliterator<T> spliterator() {
    return Spliterators.spliterator(
        this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
  }

  private final class Snapshot implements Iterator<T> {
    private final Object[] messages;
    private final long passedBefore;
    private long pluckedBefore;
    private int next;
    private boolean removable;

    Snapshot() {
      channel.enter();
      try {
        messages = new Object[channel.count];
        for (int place = 0; place < messages.length; place++) {
          messages[place] = channel.ring[channel.slotAt(place)];
        }
        passedBefore = channel.passed;
        pluckedBefore = channel.plucked;
      } finally {
        channel.leave();
      }
    }

    @Override
    public boolean hasNext() {
      return next < messages.length;
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      removable = true;
      return (T) messages[next++];
    }

    @Override
    public void remove() {
      if (!removable) {
        throw new IllegalStateException("there is no message to remove");
      }
      pluck();
    }

    /**
     * Takes the latest message out, if it is still there, by moving the older ones up. So a message
     * is where it was, or further up by at most as many as others have plucked since.
     */
    @SuppressWarnings("ReferenceEquality") // An equal message is another one.
    boolean pluck() {
      removable = false;
      channel.enter();
      long was = passedBefore + next - 1 - channel.passed;
      long furthest = Math.min(was + channel.plucked - pluckedBefore, channel.count - 1L);
      Object[] ring = channel.ring;
      int place = (int) Math.max(0, was);
      while (place <= furthest && ring[channel.slotAt(place)] != messages[next - 1]) {
        place++;
      }
      if (place > furthest) {
        channel.leave();
        return false;
      }
      for (; place > 0; place--) {
        ring[channel.slotAt(place)] = ring[channel.slotAt(place - 1)];
      }
      channel.plucked++;
      pluckedBefore++;
      channel.takeOldestAndLeave();
      return true;
    }
  }
}
