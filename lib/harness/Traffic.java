package lib.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The messages of one pass: senders get each from here, and receivers hand each back.
 *
 * <p>At the defaults, that costs a branch that is never taken. Behind it are the {@code work} and
 * {@code payload} parameters, and {@code --verify}, which traces what the very same loops deliver
 * and holds the receivers back to find the real capacity.
 */
public final class Traffic {
  /** How long senders get to fill the buffer. Lower, and a busy machine looks like a short one. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** How long senders must stand still to count as blocked. */
  private static final Duration STILLNESS = Duration.ofMillis(100);

  private static final Optional<String> ONLY_WORDS =
      Optional.of("its channel carries only words, so it has no payload but 'long'");

  private final Job job;
  private final boolean traced;
  private final int work;
  private final Payload payload;
  private final boolean plain;
  private final long size;
  private final List<Share> shares;
  private final long promisedBuffer;
  private final AtomicLong made = new AtomicLong();
  private final List<List<Long>> received = new CopyOnWriteArrayList<>();
  private volatile long buffered = -1;

  /** {@code promisedBuffer} is the capacity of all the channels together. */
  public Traffic(Job job, long size, int senders, long promisedBuffer) {
    this.job = job;
    this.traced = job.request.verify();
    this.work = job.count("work", 0);
    this.payload = Payload.of(job);
    this.plain = !traced && work == 0 && payload == Payload.LONG;
    this.size = size;
    this.shares = Share.split(size, senders);
    this.promisedBuffer = promisedBuffer;
    job.trace = () -> Map.of("received", received, "buffered", buffered);
  }

  /** Each sender's range of indices. */
  public List<Share> shares() {
    return shares;
  }

  /** Whether messages are single words, so that a script can choose a channel of primitives. */
  public boolean carriesWords() {
    return payload == Payload.LONG;
  }

  /**
   * The message with this index, for a channel of primitives. It is never negative. Call it just
   * before sending. If another payload was asked for, the run is skipped when this pass ends.
   */
  public long word(long index) {
    if (plain) {
      return index;
    }
    if (!carriesWords()) {
      job.refusal = ONLY_WORDS;
    }
    return make(index);
  }

  /** The message with this index, for a channel of objects. Call it just before sending. */
  public Object message(long index) {
    return plain ? Long.valueOf(index) : payload.wrap(make(index));
  }

  private long make(long index) {
    if (traced) {
      made.incrementAndGet();
    }
    return SplitMix.mix(index, work) & Long.MAX_VALUE;
  }

  /** Each receiver calls this once, before it first touches a channel. */
  public Receiver receiver() throws InterruptedException {
    Receiver receiver = new Receiver();
    if (traced) {
      received.add(receiver.seen);
      awaitBlockedSenders();
    }
    return receiver;
  }

  private void awaitBlockedSenders() throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    long whenFull = Math.min(size, promisedBuffer + shares.size());
    long before = -1;
    while (buffered < 0) {
      long now = made.get();
      if (now == before && (now >= whenFull || System.nanoTime() - deadline > 0)) {
        // A blocked sender has one message in hand.
        settleOn(now == size ? size : now - shares.size());
      } else {
        before = now;
        Thread.sleep(STILLNESS);
      }
    }
  }

  private synchronized void settleOn(long messages) {
    if (buffered < 0) {
      buffered = Math.max(0, messages);
    }
  }

  /** One receiver's view of the traffic. */
  public final class Receiver {
    private final List<Long> seen = new ArrayList<>();

    private Receiver() {}

    /** Takes in a {@link #word}, and returns what it adds to the checksum. */
    public long readWord(long word) {
      return plain ? word : digest(word);
    }

    /** Takes in a {@link #message}, and returns what it adds to the checksum. */
    public long read(Object message) {
      return plain ? (Long) message : digest(Payload.open(message));
    }

    private long digest(long word) {
      if (traced) {
        seen.add(word);
      }
      return SplitMix.mix(word, work);
    }
  }
}
