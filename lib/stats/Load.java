package lib.stats;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Reading;
import lib.results.Run;
import org.jspecify.annotations.Nullable;

/**
 * How a service coped with one rate of requests, by the medians of its runs. Both the search for
 * the highest rate and the sizing table use it.
 */
public final class Load {
  public static final String RATE = "rate";
  public static final String TARGET = "slo";

  /** The rate that asks for a search. */
  public static final String AUTO = "auto";

  /** At this share of a resource's capacity, its queue takes longer to settle than a run lasts. */
  public static final double MOST_DEMAND_PCT = 98;

  public static final double MOST_GROWTH_PCT = 1;

  /** With more failures than this, the 99th percentile is only the deadline. */
  public static final double MOST_FAILED_PCT = 1;

  /** A resource this busy makes requests wait. Timers and the last requests keep it below 100. */
  private static final double SATURATED_PCT = 85;

  /** If other processes take this share of the CPUs, they may be why a rate failed. */
  public static final double CROWDED_PCT = 10;

  /** A service that uses this share of its CPUs would soon saturate them on a quiet machine too. */
  private static final double MOSTLY_OWN_PCT = 60;

  /** A generator that is late by more than this share of the target can change the verdict. */
  private static final double MOST_LAG = 0.1;

  private final List<Run> made;
  private final long targetNanos;
  private final List<Run> runs;

  /** What a rate must keep to. Failures count because timed-out requests can meet the p99. */
  public enum Rule {
    LATENCY,
    FAILURES,
    BACKLOG,
    /** A short run can hide a growing backlog, so no resource may be all but full. */
    DEMAND
  }

  /** What keeps an implementation from sustaining a higher rate. */
  public enum Limit {
    THROWING("requests that throw"),
    SLOTS("downstream slots"),
    CPU("CPU"),
    THREADS("threads"),
    BACKLOG("a growing backlog"),
    UNKNOWN("cannot tell"),
    NONE("none saturated");

    public final String words;

    Limit(String words) {
      this.words = words;
    }

    public boolean isNoResource() {
      return this == BACKLOG || this == UNKNOWN || this == NONE;
    }
  }

  /**
   * Judges one cell, which has the parameters {@link #RATE} and {@link #TARGET}.
   *
   * @param made its runs, all with the status ok
   * @param targetNanos the highest p99 that passes
   */
  public Load(List<Run> made, long targetNanos) {
    this.made = List.copyOf(made);
    this.targetNanos = targetNanos;
    List<Run> unspoiled = made.size() == 1 ? this.made : unspoiled();
    this.runs = unspoiled.isEmpty() ? this.made : unspoiled;
  }

  /** All of the cell's runs, spoiled ones too. */
  public List<Run> made() {
    return made;
  }

  /** The runs that neither other load nor a late generator spoiled. */
  public List<Run> unspoiled() {
    return made.stream().filter(run -> !alone(run).isSpoiled()).toList();
  }

  /** The runs that it is judged by. Spoiled ones count only if there are no others. */
  public List<Run> runs() {
    return runs;
  }

  public boolean meets() {
    return broken().isEmpty();
  }

  public List<Rule> broken() {
    return Stream.of(Rule.values()).filter(this::breaks).toList();
  }

  private boolean breaks(Rule rule) {
    return switch (rule) {
      case LATENCY -> !(p99Nanos() <= targetNanos);
      case FAILURES -> failedPct() > MOST_FAILED_PCT;
      case BACKLOG -> growthPct() > MOST_GROWTH_PCT;
      case DEMAND -> demandPct() >= MOST_DEMAND_PCT;
    };
  }

  public double failedPct() {
    return median(Figure.FAILURES::in);
  }

  public double growthPct() {
    return metric("backlog_growth_pct");
  }

  /** How many of the runs that it is judged by missed. */
  public long misses() {
    return runs().stream().filter(run -> !alone(run).meets()).count();
  }

  public boolean alwaysMeets() {
    return misses() == 0;
  }

  /** Whether a run missed the target, even a spoiled one. */
  public boolean wasEverMissed() {
    return made.stream().anyMatch(run -> !alone(run).meets());
  }

  public boolean neverMeets() {
    return misses() == runs().size();
  }

  public double p99Nanos() {
    return median(Figure.LATENCY::in);
  }

  /** Whether the generator was late, unless the service's own CPU use explains that. */
  public boolean hasLateGenerator() {
    return metric("lag_p99_ns") > MOST_LAG * targetNanos && !(cpusPct() >= MOSTLY_OWN_PCT);
  }

  /** The share of the requests that threw, or NaN if that is not counted. */
  public double threwPct() {
    return median(
        run ->
            100
                * run.metrics().getOrDefault("threw", Double.NaN)
                / number(Objects.requireNonNull(run.reading()).ops()));
  }

  public boolean isSteady() {
    return !breaks(Rule.BACKLOG) && !breaks(Rule.DEMAND);
  }

  /** The demand on the busiest resource, as a percentage of its capacity while requests arrive. */
  public double demandPct() {
    double busy = busyPct(busiest());
    return Double.isFinite(busy) ? busy * overrun() : 0;
  }

  /** The resource that {@link #demandPct} is of. */
  public Limit busiest() {
    return Collections.max(
        List.of(Limit.CPU, Limit.SLOTS, Limit.THREADS), Comparator.comparingDouble(this::busyPct));
  }

  /** Minus infinity if it was not recorded. */
  private double busyPct(Limit resource) {
    DoubleStream shares =
        switch (resource) {
          case CPU -> DoubleStream.of(cpusPct());
          case SLOTS -> DoubleStream.of(slotsPct(), metric("slots_held_pct"));
          default -> DoubleStream.of(handlersPct());
        };
    return shares.filter(Double::isFinite).max().orElse(Double.NEGATIVE_INFINITY);
  }

  /**
   * What is saturated. Threads come last, since a handler that waits for a slot or CPU is busy too.
   */
  public Limit limit() {
    double overrun = Math.max(1, overrun());
    double cpus = cpusPct() + (othersPct() > 0 ? othersPct() : 0);
    boolean ownCpus = cpusPct() >= MOSTLY_OWN_PCT;
    if (failsByThrowing()) {
      return Limit.THROWING;
    } else if (slotsPct() >= SATURATED_PCT && !(cpusPct() > slotsPct())) {
      return Limit.SLOTS;
    } else if (ownCpus && cpus >= SATURATED_PCT) {
      return Limit.CPU;
    } else if (handlersPct() >= SATURATED_PCT) {
      return Limit.THREADS;
    } else if (ownCpus && cpusPct() * overrun >= MOST_DEMAND_PCT) {
      return Limit.CPU;
    } else if (Math.max(slotsPct(), metric("slots_held_pct")) * overrun >= SATURATED_PCT) {
      return Limit.SLOTS;
    } else if (handlersPct() * overrun >= MOST_DEMAND_PCT) {
      return Limit.THREADS;
    } else if (isInDoubt()) {
      return Limit.UNKNOWN;
    }
    return isSteady() ? Limit.NONE : Limit.BACKLOG;
  }

  /** The percentage of its CPUs' time that the service used. */
  public double cpusPct() {
    return median(run -> cpuSeconds(run) * 1e11 / number(run.wallNs()) / cell().threads());
  }

  /** What other processes and the hypervisor took, or NaN where the system does not say. */
  public double othersPct() {
    return median(
        run ->
            run.conditions() == null
                ? Double.NaN
                : number(run.conditions().backgroundPct()) + number(run.conditions().stealPct()));
  }

  public double slotsPct() {
    return metric("slots_busy_pct");
  }

  public double handlersPct() {
    return metric("handlers_busy_pct");
  }

  /** The median of a metric, or NaN if no run has it. */
  public double metric(String name) {
    return median(run -> run.metrics().getOrDefault(name, Double.NaN));
  }

  private boolean failsByThrowing() {
    return breaks(Rule.FAILURES) && threwPct() >= failedPct() / 2;
  }

  private boolean isInDoubt() {
    return !(othersPct() < CROWDED_PCT) || (hasLateGenerator() && isSteady());
  }

  private boolean isSpoiled() {
    return othersPct() >= CROWDED_PCT || hasLateGenerator();
  }

  private Load alone(Run run) {
    return new Load(List.of(run), targetNanos);
  }

  /** The pass's duration divided by the time during which requests arrived. */
  private double overrun() {
    return median(run -> number(run.wallNs())) / (cell().size() * 1e6);
  }

  private Cell cell() {
    return made.getFirst().cell();
  }

  private double median(ToDoubleFunction<Run> figure) {
    return Sample.of(runs(), figure).median();
  }

  private static double cpuSeconds(Run run) {
    Reading reading = Objects.requireNonNull(run.reading());
    return number(reading.cpuUserS()) + number(reading.cpuSysS());
  }

  private static double number(@Nullable Number value) {
    return value == null ? Double.NaN : value.doubleValue();
  }
}
