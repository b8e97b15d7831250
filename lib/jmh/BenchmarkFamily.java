package lib.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lib.family.Case;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.jmh.driver.Benchmark;
import lib.results.Group;

/** What the runner needs to know of one benchmark. Each has parameters of its own. */
record BenchmarkFamily(String name, Benchmark benchmark, Lister lister) implements Family {
  private static final Group GROUP = new Group("JMH benchmarks");

  @Override
  public List<Case> cases() {
    return List.of(new Case(name, name, GROUP, new Case.Sizes(1, 1)).onAllCpusOnly());
  }

  @Override
  public List<Parameter> parameters() {
    return benchmark.params().entrySet().stream()
        .map(param -> parameter(param.getKey(), param.getValue()))
        .toList();
  }

  private static Parameter parameter(String name, List<String> values) {
    return new Parameter(name, values.isEmpty() ? "" : values.getFirst(), 0, -1, values, true);
  }

  @Override
  public boolean sweepsParameters() {
    return true;
  }

  @Override
  public boolean checksAnswers() {
    return false;
  }

  @Override
  public Expected expected(Work work) {
    throw new UnsupportedOperationException("a benchmark has no right answer");
  }

  @Override
  public long largestSize() {
    return 1;
  }

  @Override
  public boolean hasUnevenPasses() {
    return false;
  }

  /** Code of any size may be behind it. */
  @Override
  public int warmupPatience() {
    return 3;
  }

  @Override
  public long scheduledMillis(Work work) {
    return benchmark.ownMillis();
  }

  @Override
  public List<String> jvmOptions(List<String> launch) {
    List<String> options = new ArrayList<>();
    for (Benchmark built : lister.in(launch)) {
      if (built.id().equals(benchmark.id())) {
        options.addAll(built.forkOptions());
        options.add(Benchmark.HINTS_FLAG + lister.fileWith(built.hints()));
        options.add("-D" + Benchmark.PROPERTY + "=" + built.id());
      }
    }
    options.addAll(Heap.flagsBesides(Stream.concat(launch.stream(), options.stream()).toList()));
    return options;
  }
}
