package lib.runner.plan;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import lib.family.Case;
import lib.family.Family;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;

/** How much is measured, and for how long. */
public enum Profile {
  SMOKE(0, 1, 1, Duration.ZERO),
  QUICK(1, 6, 12, Duration.ofSeconds(210)),
  FULL(1, 10, 16, Duration.ofMinutes(35));

  private static final Pace JVM = new Pace(800, 3000, 1000);
  private static final Pace COMPILED = new Pace(100, 400, 1000);

  /** Among many rivals, more and shorter runs decide more in the same time. */
  private static final int MEASURE_MS_IN_A_CROWD = 500;

  private static final int MOST_RIVALS_OUTSIDE_A_CROWD = 4;

  /** A verdict needs a narrow interval, and contended passes vary more than processes do. */
  private static final int MEASURE_MS_WITH_VARIANTS = 2000;

  /** Every cell plays 3 rounds. The time of a fourth goes to the close pairs. */
  private static final int ROUNDS_ALLOWED = 4;

  private static final List<String> QUICK_CASES =
      List.of("spsc", "mpmc", "mpmc-work", "pingpong", "spawn", "idle");

  /** Tuned Java never stands beside Go without tuned Go. */
  private static final List<String> QUICK_IMPLEMENTATIONS =
      List.of("platform", "virtual", "virtual-tuned", "go", "go-tuned", "tokio");

  private static final List<String> COMPACTED = List.of("virtual", "fibers", "stackless");

  final int warmupPasses;
  private final int runsAlone;
  final int mostRuns;
  private final Duration leastAllowance;

  Profile(int warmupPasses, int runsAlone, int mostRuns, Duration leastAllowance) {
    this.warmupPasses = warmupPasses;
    this.runsAlone = runsAlone;
    this.mostRuns = mostRuns;
    this.leastAllowance = leastAllowance;
  }

  /** The runs of a cell with no rival, which no verdict can stop. */
  public int runsAlone() {
    return runsAlone;
  }

  /** The profile's time limit, given how long it takes to run every cell once. */
  public Duration allowance(Duration round) {
    return Collections.max(List.of(leastAllowance, round.multipliedBy(ROUNDS_ALLOWED)));
  }

  /** The protocol's least and longest warm-up, and its measuring time. */
  public record Pace(int warmupMs, int warmupMaxMs, int measureMs) {
    public static final Pace COLD = new Pace(0, 0, 0);
  }

  Pace pace(Family family, Implementation implementation, List<Implementation> rivals) {
    if (this == SMOKE) {
      return Pace.COLD;
    }
    Pace pace = implementation.program().needsLongWarmup() ? JVM : COMPILED;
    int measureMs = pace.measureMs();
    if (rivals.stream().anyMatch(rival -> rival.change().isPresent())) {
      measureMs = MEASURE_MS_WITH_VARIANTS;
    } else if (rivals.size() > MOST_RIVALS_OUTSIDE_A_CROWD) {
      measureMs = MEASURE_MS_IN_A_CROWD;
    }
    return new Pace(pace.warmupMs(), pace.warmupMaxMs() * family.warmupPatience(), measureMs);
  }

  /** Implementations that show what JVM flags buy. Other profiles run them only by name. */
  List<Implementation> additionsTo(Catalog catalog) {
    if (this != FULL) {
      return List.of();
    }
    List<String> aboutFootprint =
        catalog.cases().stream()
            .filter(ofCase -> ofCase.family().aboutFootprint())
            .map(FamilyCase::familyName)
            .toList();
    Stream<Implementation> compact =
        catalog.implementations().stream()
            .filter(one -> aboutFootprint.contains(one.family()) && COMPACTED.contains(one.name()))
            .flatMap(one -> one.withCompactHeaders().stream());
    return Stream.concat(catalog.onJvmDefaults("virtual+defaults").stream(), compact).toList();
  }

  boolean hasCase(String name) {
    return this != QUICK || QUICK_CASES.contains(name);
  }

  boolean hasImplementation(String name) {
    return this != QUICK || QUICK_IMPLEMENTATIONS.contains(name);
  }

  List<Long> sizesOf(Case declared) {
    return switch (this) {
      case SMOKE -> List.of(declared.sizes().smoke());
      case QUICK -> List.of(declared.sizes().quick());
      case FULL -> declared.sizes().full();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
