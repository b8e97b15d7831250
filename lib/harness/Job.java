package lib.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/**
 * What a script is asked to do, and where it leaves what it saw.
 *
 * <p>Read the size, parameters and tweaks while preparing a pass. A parameter that was given and
 * not read by then skips the run, so that no result is labelled with a setting it ignored.
 */
public final class Job {
  /** The {@link #capacity} of a channel with no back-pressure. */
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  final Request request;
  final Set<String> paramsRead = new TreeSet<>();
  final Set<String> tweaksInForce = new TreeSet<>();
  final List<AutoCloseable> leftovers = new ArrayList<>();
  final Histogram latencies = new Histogram(2);

  /** The further figures of the result, by their field's name. */
  final Map<String, Object> figures = new TreeMap<>();

  /** Why the run is skipped after all, if a task has found a reason during the pass. */
  volatile Optional<String> refusal = Optional.empty();

  Turns.Totals turns = new Turns.Totals();
  long sizeInForce;
  long sizeLimit = Long.MAX_VALUE;
  Task whenParked = () -> {};
  Supplier<Map<String, Object>> trace = Map::of;

  private final Map<Class<?>, Object> madeOnce = new HashMap<>();

  Job(Request request) {
    this.request = request;
  }

  /** The size asked for, or {@code whenAlone} if the script was started without one. */
  public long size(long whenAlone) {
    sizeInForce = Math.min(sizeLimit, request.size().orElse(whenAlone));
    return sizeInForce;
  }

  /** {@link #size(long)} for work that has only some sizes, which {@code rule} puts in words. */
  public long size(long whenAlone, LongPredicate allowed, String rule) {
    long size = size(whenAlone);
    if (!allowed.test(size)) {
      throw new BadRequest("--size needs " + rule + ", not " + size);
    }
    return size;
  }

  /** How many workers the runtime may use. The virtual thread scheduler is already set to it. */
  public int threads() {
    return request.threads();
  }

  /** A parameter as text. */
  public String param(String name, String fallback) {
    paramsRead.add(name);
    return request.params().getOrDefault(name, fallback);
  }

  /** A parameter that is a whole number. */
  public int count(String name, int fallback) {
    return Math.toIntExact(Request.number(name, param(name, "" + fallback), 0));
  }

  /** A parameter that is a whole number from 1. */
  public int positive(String name, int fallback) {
    return Math.toIntExact(Request.number(name, param(name, "" + fallback), 1));
  }

  /** A parameter that is a time, such as {@code 20ms}. */
  public Duration time(String name, String fallback) {
    String text = param(name, fallback);
    String problem = name + " needs a time such as 200us or 20ms, not '" + text + "'";
    return Duration.ofNanos(Durations.parse(text).orElseThrow(() -> new BadRequest(problem)));
  }

  /** A parameter that is one of some words, of which the first is the default. */
  public String choice(String name, String... words) {
    String given = param(name, words[0]);
    if (!List.of(words).contains(given)) {
      throw new BadRequest(name + " takes " + String.join(" or ", words) + ", not '" + given + "'");
    }
    return given;
  }

  /** The {@code capacity} parameter: 0 for a rendezvous, up to {@link #UNBOUNDED}. */
  public int capacity(int fallback) {
    return param("capacity", "").equals("unbounded") ? UNBOUNDED : count("capacity", fallback);
  }

  /** Whether a tweak is on. A script that is given none runs with all that it has. */
  public boolean tweak(String name) {
    boolean on = request.tweaks().isEmpty() || request.tweaks().contains(name);
    if (on) {
      tweaksInForce.add(name);
    }
    return on;
  }

  /** Makes a runtime or an input in the first pass, and returns the same one in later passes. */
  @SuppressWarnings(
      "unchecked") // Each lambda in the source has a class, and so a slot, of its own.
  public <T> T once(Callable<T> maker) throws Exception {
    Object made = madeOnce.get(maker.getClass());
    if (made == null) {
      made = maker.call();
      madeOnce.put(maker.getClass(), made);
    }
    return (T) made;
  }

  /** Closes the resource after this pass, off the clock. */
  public <T extends AutoCloseable> T closeAfterPass(T resource) {
    leftovers.add(resource);
    return resource;
  }

  /** Records a latency. Only one task at a time may call it. Warm-up passes are discarded. */
  public void latency(long nanos) {
    latencies.recordValue(nanos);
  }

  /** Under {@link Harness#runParked}, says that every task is parked: memory is read now. */
  public void allParked() throws Exception {
    whenParked.run();
  }

  void forgetWarmup() {
    latencies.reset();
    figures.clear();
    turns = new Turns.Totals();
  }
}
