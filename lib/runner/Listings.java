package lib.runner;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.cli.TextTable;
import lib.family.BenchmarkFamily;
import lib.family.Parameter;
import lib.results.Cell;
import lib.results.Suite;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.JvmTweak;
import lib.runner.catalog.Program;
import lib.runner.catalog.Sources;
import lib.runner.host.CpuList;
import lib.runner.host.Doctor;
import lib.runner.host.Finding;
import lib.runner.measure.Progress;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Planner;
import lib.runner.plan.Rates;
import lib.runner.plan.Selection;
import lib.runner.plan.Trial;
import lib.stats.Sample;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;

/** The texts of {@code --list}, {@code --dry-run} and {@code --doctor}. */
public final class Listings {
  /** About how many runs a search makes: two to eight rates, and repeats near the answer. */
  private static final int PROBES = 10;

  /** Each of the four or so amounts of work around the answer needs an interval. */
  private static final int PROBES_OF_WORK = 30;

  private Listings() {}

  public static String catalog(Bench bench, Options options) throws IOException {
    Selection selection = Selection.named(bench.catalog(), options);
    StringBuilder text = new StringBuilder();
    for (String family : selection.cases().stream().map(w -> w.familyName()).distinct().toList()) {
      List<FamilyCase> cases =
          selection.cases().stream().filter(w -> w.familyName().equals(family)).toList();
      if (cases.getFirst().family() instanceof BenchmarkFamily) {
        return benchmarks(cases, selection.implementations().getFirst());
      }
      text.append("Family ").append(family).append('\n');
      List<Implementation> implementations = selection.implementationsOf(cases.getFirst());
      text.append(family(cases, implementations).indent(2));
      text.append(inclusions(implementations).indent(2));
      text.append('\n');
    }
    TextTable table = new TextTable("implementation", "tier", "language", "tweaks");
    for (String name :
        selection.implementations().stream().map(i -> i.name()).distinct().toList()) {
      List<Implementation> inFamilies =
          selection.implementations().stream().filter(i -> i.name().equals(name)).toList();
      Implementation first = inFamilies.getFirst();
      String tweaks = joined(inFamilies.stream().flatMap(i -> i.tweaks().stream()));
      table.add(name, first.tier(), first.program().language(), tweaks);
    }
    String single = joined(bench.catalog().singleTweaks().stream().map(Implementation::name));
    return text.toString()
        + table
        + "\nTweaks also run alone, or joined with +: "
        + single
        + "\nAny script also runs as "
        + joined(Stream.of(JvmTweak.values()).map(tweak -> "NAME+" + tweak))
        + "\nThe scripts are in "
        + bench.home().root().resolve("workloads");
  }

  private static String benchmarks(List<FamilyCase> cases, Implementation base) {
    TextTable table = new TextTable("benchmark", "mode", "parameters");
    for (FamilyCase ofCase : cases) {
      ofCase
          .forkIn(base.name(), 1)
          .ifPresent(
              fork ->
                  table.add(
                      ofCase.name(),
                      fork.benchmark().mode(),
                      StringUtils.strip(fork.params().toString(), "{}")));
    }
    return table.toString().stripTrailing();
  }

  private static String family(List<FamilyCase> cases, List<Implementation> implementations) {
    TextTable table = new TextTable("case", "parameters", "what");
    for (FamilyCase ofCase : cases) {
      Map<String, String> values = ofCase.sent(ofCase.valuesWith(ofCase.declared().params()));
      String params =
          values.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
      table.add(ofCase.name(), params.isEmpty() ? "-" : params, ofCase.declared().description());
    }
    StringBuilder text = new StringBuilder(table.toString());
    for (Parameter parameter : cases.getFirst().family().parameters()) {
      text.append("--param %s: %s%n".formatted(parameter.name(), parameter.valuesText()));
    }
    return text + "implemented by: " + joined(implementations.stream().map(Implementation::name));
  }

  /** A line for each file of the family whose edit changes other scripts. */
  private static String inclusions(List<Implementation> implementations) throws IOException {
    Map<String, List<String>> includers = new TreeMap<>();
    for (Implementation implementation : implementations) {
      if (implementation.program() instanceof Program.Script script
          && !script.jvmDefaults()
          && !implementation.name().endsWith("+" + JvmTweak.SCHEDULER)) {
        for (String sibling : Sources.neededBy(script.file()).siblings()) {
          includers.computeIfAbsent(sibling, _ -> new ArrayList<>()).add(implementation.name());
        }
      }
    }
    StringBuilder text = new StringBuilder();
    includers.forEach(
        (file, names) -> text.append(file + " is included by: " + joined(names.stream()) + "\n"));
    return text.toString();
  }

  public static String plan(Plan plan) {
    if (plan.suite().isPresent()) {
      return suite(plan, plan.suite().get());
    }
    TextTable table =
        new TextTable("case", "implementation", "size", "threads", "cpus", "parameters");
    List<String> remarks = new ArrayList<>(plan.notes());
    int tried = 0;
    for (Trial trial : plan.trials()) {
      Cell cell = trial.cell();
      if (trial.skipReason().isPresent()) {
        remarks.add("skipped " + trial.label() + ": " + trial.skipReason().get());
      } else {
        String cpus = trial.cpus().isEmpty() ? "any" : CpuList.format(trial.cpus());
        table.add(
            cell.workload(), cell.impl(), cell.size(), cell.threads(), cpus, cell.paramsText());
        tried++;
      }
    }
    remarks.addAll(Rates.ceilingsIn(plan.trials()));
    if (plan.trials().stream().anyMatch(Trial::isSearch)) {
      int probes = plan.trials().stream().anyMatch(Rates::isSearch) ? PROBES : PROBES_OF_WORK;
      remarks.add(
          "A search takes about %d runs for each of these: %s once built"
              .formatted(probes, Progress.roughly(plan.expectedRound().multipliedBy(probes))));
      return table + "\n" + String.join("\n", remarks);
    }
    String share = plan.shard().map(shard -> ", " + shard.label()).orElse("");
    remarks.add(
        "Profile " + plan.profile() + share + ": " + tried + " cells " + effortOf(plan, tried));
    return table + "\n" + String.join("\n", remarks);
  }

  private static String suite(Plan plan, Suite suite) {
    List<String> lines = new ArrayList<>();
    plan.trials().stream()
        .filter(trial -> !trial.runsOnce())
        .map(trial -> trial.cell().benchmarkLabel())
        .distinct()
        .forEach(lines::add);
    int measured = lines.size();
    suite.unmatched().forEach(one -> lines.add(one.cell().benchmarkLabel() + ": " + one.reason()));
    lines.addAll(plan.notes());
    lines.add(measured + " benchmarks " + effortOf(plan, plan.trials().size()));
    return String.join("\n", lines);
  }

  private static String effortOf(Plan plan, int cells) {
    int reps = plan.effort().reps();
    Duration round = plan.expectedRound();
    if (plan.mostReps().isEmpty()) {
      return "x %d rounds = %d runs, about %s once built"
          .formatted(reps, cells * reps, Progress.roughly(round.multipliedBy(reps)));
    }
    List<Trial> always = plan.trials().stream().filter(trial -> !trial.ifTimeAllows()).toList();
    Duration first = plan.withTrials(always).expectedRound().multipliedBy(reps);
    int swept = cells - (int) always.stream().filter(trial -> trial.skipReason().isEmpty()).count();
    int most = plan.mostReps().get();
    String runs =
        "x %d to %d rounds, until their places are known%s: "
            .formatted(
                reps,
                most,
                swept == 0 ? "" : " (the " + swept + " on fewer threads as far as time allows)");
    if (plan.effort().budget().isPresent()) {
      return runs
          + "at most %s once built. The first %d rounds take about %s"
              .formatted(
                  Progress.roughly(plan.effort().budget().get()), reps, Progress.roughly(first));
    }
    boolean variants = plan.trials().stream().anyMatch(t -> t.implementation().base().isPresent());
    Duration limit = ObjectUtils.max(first, plan.timeLimit(round));
    Duration capped = round.multipliedBy(most);
    // Unless the limit ends it, every cell gets an interval, and close pairs go on to the cap.
    int leastRounds = Math.max(reps, Sample.LEAST_FOR_INTERVAL);
    String times =
        Stream.of(round.multipliedBy(leastRounds), capped)
            .map(time -> variants ? time : ObjectUtils.min(time, limit))
            .map(Progress::roughly)
            .distinct()
            .collect(Collectors.joining(" to "));
    return runs + "about " + times + " once built";
  }

  public static String fitness(Bench bench, Options options) throws InterruptedException {
    List<Finding> findings =
        new ArrayList<>(new Doctor(Planner.hostOf(options, bench.host())).examine());
    findings.add(new Finding("toolchain java", Finding.Level.OK, "" + Runtime.version(), ""));
    bench.catalog().implementations().stream()
        .map(Implementation::program)
        .distinct()
        .flatMap(program -> program instanceof Program.Peer peer ? Stream.of(peer) : Stream.empty())
        .filter(peer -> peer.buildTweaks().isEmpty())
        .forEach(peer -> findings.add(toolchain(bench, peer)));
    TextTable table = new TextTable("check", "result", "detail");
    findings.forEach(finding -> table.add(finding.check(), finding.level(), finding.advice()));
    return table.toString().stripTrailing();
  }

  private static Finding toolchain(Bench bench, Program.Peer peer) {
    String check = "toolchain " + peer.name();
    Stream<String> versions =
        bench.toolchains().versionsFor(peer).entrySet().stream()
            .map(version -> version.getKey() + " " + version.getValue());
    return bench
        .toolchains()
        .missingFor(peer)
        .map(remedy -> new Finding(check, Finding.Level.NOTE, "left out of runs", remedy))
        .orElse(new Finding(check, Finding.Level.OK, joined(versions), ""));
  }

  private static String joined(Stream<String> names) {
    return names.distinct().collect(Collectors.joining(", "));
  }
}
