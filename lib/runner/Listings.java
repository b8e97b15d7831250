package lib.runner;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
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
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Rates;
import lib.runner.plan.Selection;
import lib.runner.plan.Trial;
import lib.runner.schedule.Costs;
import lib.runner.schedule.StopRule;
import org.apache.commons.lang3.StringUtils;

/** The texts of {@code --list}, {@code --dry-run} and {@code --doctor}. */
public final class Listings {
  /** About how many runs a search makes: two to eight rates, and repeats near the answer. */
  private static final int PROBES = 10;

  private static final int MOST_LINES = 10;

  private Listings() {}

  public static String catalog(Bench bench, Options options) throws IOException {
    Selection selection = Selection.named(bench.catalog(), options.choice, bench.home());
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
          && Stream.of(JvmTweak.values())
              .noneMatch(tweak -> implementation.name().endsWith("+" + tweak))) {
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
    StopRule rule = StopRule.of(plan);
    String share = plan.shard().map(shard -> ", " + shard.label()).orElse("");
    if (plan.suite().isPresent()) {
      return suite(plan, plan.suite().get(), rule);
    }
    TextTable table =
        new TextTable("case", "implementation", "size", "threads", "cpus", "parameters");
    List<String> remarks = new ArrayList<>(plan.notes());
    remarks.addAll(rule.notes());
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

    remarks.add(
        plan.trials().stream().anyMatch(Trial::isSearch)
            ? "A search takes about %d runs for each of these: %s once built"
                .formatted(PROBES, Costs.roughly(roundOf(plan.trials()).multipliedBy(PROBES)))
            : "Profile %s%s, once built: %s, %s"
                .formatted(
                    plan.profile(),
                    share,
                    tried + (tried == 1 ? " cell" : " cells"),
                    rule.describe()));
    return table + "\n" + String.join("\n", remarks);
  }

  /** One screen, however many benchmarks there are. */
  private static String suite(Plan plan, Suite suite, StopRule rule) {
    List<String> lines = new ArrayList<>();
    Function<Trial, String> owner =
        trial -> StringUtils.substringBeforeLast(trial.ofCase().name(), ".");
    List<List<Trial>> byClass = Plan.grouped(plan.trials(), owner);
    byClass.sort(Comparator.comparing(trials -> roundOf(trials).negated()));
    TextTable table = new TextTable("class", "benchmarks", "one run of each");
    byClass.stream()
        .limit(MOST_LINES)
        .forEach(
            trials ->
                table.add(
                    owner.apply(trials.getFirst()),
                    Plan.rivalsAmong(trials).size(),
                    Costs.roughly(roundOf(trials))));
    if (byClass.size() > MOST_LINES) {
      List<Trial> rest = byClass.stream().skip(MOST_LINES).flatMap(List::stream).toList();
      table.add(
          (byClass.size() - MOST_LINES) + " more",
          Plan.rivalsAmong(rest).size(),
          Costs.roughly(roundOf(rest)));
    }
    for (List<Suite.Unmatched> alike : Plan.grouped(suite.unmatched(), Suite.Unmatched::reason)) {
      String names =
          alike.stream()
              .limit(MOST_LINES / 2)
              .map(one -> one.cell().benchmarkLabel())
              .collect(joining("; "));
      lines.add(
          alike.size()
              + " "
              + alike.getFirst().reason()
              + ": "
              + names
              + (alike.size() > MOST_LINES / 2 ? "; and more" : ""));
    }
    lines.addAll(plan.notes());
    lines.addAll(rule.notes());
    int count = Plan.rivalsAmong(plan.trials()).size();
    lines.add(
        count == 0
            ? "Nothing is to be measured"
            : "%d %s, %s"
                .formatted(count, count == 1 ? "benchmark" : "benchmarks", rule.describe()));
    return (count == 0 ? "" : table + "\n") + String.join("\n", lines);
  }

  private static Duration roundOf(List<Trial> trials) {
    return trials.stream().map(Trial::expectedDuration).reduce(Duration.ZERO, Duration::plus);
  }

  public static String fitness(Bench bench, Options options) throws InterruptedException {
    List<Finding> findings =
        new ArrayList<>(new Doctor(options.choice.hostWithin(bench.host())).examine());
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
