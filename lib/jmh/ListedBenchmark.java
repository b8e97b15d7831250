package lib.jmh;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lib.family.BenchmarkFamily;
import lib.family.Case;
import lib.jmh.driver.Listing;
import lib.results.Benchmark;
import lib.results.Group;

/**
 * One benchmark as a family, with one case.
 *
 * @param sides by implementation, for those whose build has it
 */
record ListedBenchmark(String name, Map<String, Side> sides, Optional<String> score, long memoryMib)
    implements BenchmarkFamily {
  private static final Group GROUP = new Group("JMH benchmarks");

  /**
   * The benchmark in one build.
   *
   * @param options those of its fork, after the implementation's own
   */
  record Side(
      Listing listing,
      boolean hasFixtures,
      List<String> ownOptions,
      List<String> options,
      Optional<Path> javaHome) {}

  static Benchmark describe(Listing listing) {
    return new Benchmark(
        listing.name(),
        listing.mode(),
        listing.threads(),
        listing.split(),
        listing.unit(),
        listing.batch(),
        List.of());
  }

  @Override
  public List<Case> cases() {
    return List.of(new Case(name, name, GROUP, new Case.Sizes(1, 1)).onAllCpusOnly());
  }

  /** Code of any size may be behind it. */
  @Override
  public int warmupPatience() {
    return 3;
  }

  @Override
  public Optional<Fork> forkIn(String impl, int cpus) {
    return Optional.ofNullable(sides.get(impl)).map(side -> forkOf(side, cpus));
  }

  private Fork forkOf(Side side, int cpus) {
    Listing listing = side.listing;
    Benchmark benchmark = describe(listing);
    // Threads that share a CPU start and stop milliseconds apart, which is much of a turn.
    boolean ownIterations =
        listing.needsOwnIterations() || side.hasFixtures || benchmark.threadsOn(cpus) > cpus;
    Heap heap =
        Heap.beside(
            Stream.concat(side.options.stream(), side.ownOptions.stream()).toList(), memoryMib);
    List<String> options = new ArrayList<>(side.options);
    options.add("-D" + Listing.PROPERTY + "=" + listing.name() + ":" + listing.mode());
    options.add("-D" + Listing.OWN_ITERATIONS + "=" + ownIterations);
    options.addAll(heap.flags());
    return new Fork(
        benchmark,
        listing.params(),
        options,
        side.javaHome,
        heap.firstMib(),
        Optional.of(listing.iterations()).filter(_ -> ownIterations));
  }
}
