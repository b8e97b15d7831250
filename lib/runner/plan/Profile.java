package lib.runner.plan;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import lib.family.BenchmarkFamily;
import lib.family.Case;
import lib.family.Family;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.JvmTweak;
import lib.runner.catalog.Program;
import lib.runner.host.Cpus;
import lib.stats.Sample;
import lib.stats.Shift;
import org.apache.commons.lang3.ObjectUtils;

/** How much is measured, and for how long. */
public enum Profile {
  SMOKE(0, 1, 1, 1, Duration.ZERO),
  // The limits leave time for the runner's start and for the reports.
  QUICK(1, Shift.LEAST_MATCHES, 6, 12, Duration.ofSeconds(110)),
  FULL(1, Sample.LEAST_FOR_INTERVAL, 10, 16, Duration.ofSeconds(29 * 60 + 20)),
  ALL(1, Shift.LEAST_MATCHES, 10, 16, Duration.ofMinutes(35));

  private static final Pace JVM = new Pace(800, 3000, 1000);

  /** Coroutines inline into large methods, which C2 can still be compiling after 3 s. */
  private static final Pace KOTLIN = new Pace(800, 6000, 1000);

  private static final Pace COMPILED = new Pace(100, 400, 1000);

  /** Among many rivals, more and shorter runs decide more in the same time. */
  private static final int MEASURE_MS_IN_A_CROWD = 200;

  private static final int MOST_RIVALS_OUTSIDE_A_CROWD = 4;

  /** A verdict needs a narrow interval, and contended passes vary more than processes do. */
  private static final int MEASURE_MS_WITH_VARIANTS = 2000;

  /**
   * In {@code all}, every cell plays 3 rounds, and the time of a fourth goes to the close pairs.
   */
  private static final int ROUNDS_OF_ALL = 4;

  private static final List<String> QUICK_CASES =
      List.of("spsc", "mpmc-work", "pingpong", "spawn", "idle");

  /** Tuned Java never stands beside Go without tuned Go, and idle has none. */
  private static final List<String> QUICK_STOCK = List.of("platform", "virtual", "go", "tokio");

  private static final List<String> QUICK_IMPLEMENTATIONS =
      List.of("platform", "virtual", "virtual-tuned", "go", "go-tuned", "tokio");

  private static final List<String> COMPACTED = List.of("virtual", "fibers", "stackless");

  final int warmupPasses;
  final int leastRuns;
  private final int runsAlone;
  final int mostRuns;
  private final Duration limit;

  Profile(int warmupPasses, int leastRuns, int runsAlone, int mostRuns, Duration limit) {
    this.warmupPasses = warmupPasses;
    this.leastRuns = leastRuns;
    this.runsAlone = runsAlone;
    this.mostRuns = mostRuns;
    this.limit = limit;
  }

  /** How many runs a cell with no rival gets, since no verdict can end its measuring. */
  public int runsAlone() {
    return runsAlone;
  }

  /** The time after which no more than the least runs are made, given the time of one round. */
  public Duration timeLimit(Duration round) {
    return this == ALL ? ObjectUtils.max(limit, round.multipliedBy(ROUNDS_OF_ALL)) : limit;
  }

  /** The protocol's least and longest warm-up, and its measuring time. */
  public record Pace(int warmupMs, int warmupMaxMs, int measureMs) {
    public static final Pace COLD = new Pace(0, 0, 0);
  }

  Pace pace(Family family, Implementation implementation, List<Implementation> rivals) {
    if (this == SMOKE) {
      return Pace.COLD;
    }
    Program program = implementation.program();
    Pace onJvm = program.language().equals("kotlin") ? KOTLIN : JVM;
    Pace pace = program.needsLongWarmup() ? onJvm : COMPILED;
    int measureMs = pace.measureMs();
    if (rivals.stream().anyMatch(rival -> rival.change().isPresent())) {
      measureMs = family instanceof BenchmarkFamily ? measureMs : MEASURE_MS_WITH_VARIANTS;
    } else if (isCrowd(rivals)) {
      measureMs = MEASURE_MS_IN_A_CROWD;
    }
    return new Pace(pace.warmupMs(), pace.warmupMaxMs() * family.warmupPatience(), measureMs);
  }

  static boolean isCrowd(List<Implementation> rivals) {
    return rivals.size() > MOST_RIVALS_OUTSIDE_A_CROWD;
  }

  /** Implementations that show what JVM flags buy. Other profiles run them only by name. */
  List<Implementation> additionsTo(Catalog catalog) {
    Stream<Implementation> scheduled =
        catalog.implementations().stream()
            .filter(
                one ->
                    one.name().equals("virtual")
                        && (this == ALL || Published.handsOff(one.family())))
            .flatMap(one -> one.with(JvmTweak.SCHEDULER).stream());
    if (this != ALL) {
      return this == FULL ? scheduled.toList() : List.of();
    }
    List<String> aboutFootprint =
        catalog.cases().stream()
            .filter(ofCase -> ofCase.family().aboutFootprint())
            .map(FamilyCase::familyName)
            .toList();
    Stream<Implementation> compact =
        catalog.implementations().stream()
            .filter(one -> aboutFootprint.contains(one.family()) && COMPACTED.contains(one.name()))
            .flatMap(one -> one.with(JvmTweak.COMPACT_HEADERS).stream());
    return Stream.of(catalog.onJvmDefaults("virtual+defaults").stream(), compact, scheduled)
        .flatMap(each -> each)
        .toList();
  }

  public boolean hasCase(String name) {
    return switch (this) {
      case QUICK -> QUICK_CASES.contains(name);
      case FULL -> Published.hasCase(name);
      case SMOKE, ALL -> true;
    };
  }

  boolean has(Implementation implementation) {
    return switch (this) {
      case QUICK ->
          (implementation.family().equals("idle") ? QUICK_STOCK : QUICK_IMPLEMENTATIONS)
              .contains(implementation.name());
      case FULL -> Published.has(implementation);
      case SMOKE, ALL -> true;
    };
  }

  List<Integer> threadsOf(FamilyCase ofCase, Cpus cpus) {
    int all = cpus.count();
    boolean sweeps = ofCase.declared().sweepsThreads();
    if (this == FULL && sweeps && !ofCase.family().aboutFootprint()) {
      return Stream.of(1, 2, all / 2, all)
          .filter(threads -> threads >= 1 && threads <= all)
          .distinct()
          .sorted()
          .toList();
    }
    return this == ALL && sweeps ? cpus.sweep() : List.of(all);
  }

  List<Long> sizesOf(FamilyCase ofCase) {
    Case.Sizes sizes = ofCase.declared().sizes();
    return switch (this) {
      case SMOKE -> List.of(sizes.smoke());
      case QUICK -> List.of(sizes.quick());
      case FULL -> Published.sizesOf(ofCase.name(), sizes);
      case ALL -> sizes.full();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
