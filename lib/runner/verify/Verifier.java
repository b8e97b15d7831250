package lib.runner.verify;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import lib.cli.TextTable;
import lib.family.Probe;
import lib.family.Work;
import lib.harness.SplitMix;
import lib.results.Status;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.launch.Checker;
import lib.runner.launch.Extras;
import lib.runner.launch.Launcher;
import lib.runner.launch.NoSample;
import lib.runner.launch.Reply;
import lib.runner.launch.SideBySide;
import lib.runner.plan.Pace;
import lib.runner.plan.Plan;
import lib.runner.plan.Selection;
import lib.runner.plan.Site;
import lib.runner.plan.Trial;
import lib.runner.verify.Conformance.Check;

/** {@code --verify}: runs each family's probes on each implementation, untimed. */
public final class Verifier {
  /** Does not divide evenly, and leaves each of four senders more than the largest buffer. */
  private static final int SIZE = 10_001;

  /** More than there are receivers, so that those which stall cannot starve the senders. */
  private static final int WORKERS = 8;

  /** Probes mostly sleep, and each JVM among them may take 1 GiB. */
  private static final int AT_ONCE = 2;

  private static final Extras TRACED = new Extras(List.of(), List.of(), List.of("--verify"));

  private final Launcher launcher;

  public Verifier(Launcher launcher) {
    this.launcher = launcher;
  }

  /** The table, with a count below it, and whether nothing failed. */
  public record Verdict(String text, boolean passed) {}

  private record Row(Trial trial, String outcome, String detail) {}

  public Verdict verify(Selection selection) throws IOException, InterruptedException {
    Map<Trial, Probe> probes = probesOf(selection);
    Map<Trial, Row> results = new ConcurrentHashMap<>();
    SideBySide.each(
        List.copyOf(probes.entrySet()),
        AT_ONCE,
        one -> results.put(one.getKey(), probe(one.getKey(), one.getValue())));
    List<Row> rows = probes.keySet().stream().map(results::get).toList();
    TextTable table = new TextTable("family", "implementation", "parameters", "result", "checks");
    for (Row row : rows) {
      Implementation probed = row.trial().implementation();
      String params = row.trial().cell().paramsText();
      table.add(probed.family(), probed.name(), params, row.outcome(), row.detail());
    }
    long failed = count(rows, "FAILED");
    String total =
        "%d probes held, %d failed, %d were skipped"
            .formatted(count(rows, "ok"), failed, count(rows, "skipped"));
    return new Verdict(table + "\n" + total, failed == 0);
  }

  private Map<Trial, Probe> probesOf(Selection selection) {
    Site unpinned = new Site(List.of(), launcher.host().limits(), true, SplitMix::stepNanos);
    Map<Trial, Probe> probes = new LinkedHashMap<>();
    for (List<FamilyCase> family : Plan.grouped(selection.cases(), FamilyCase::familyName)) {
      FamilyCase ofCase = family.getFirst();
      for (Implementation one : selection.implementationsOf(ofCase)) {
        for (Probe probe : ofCase.family().probes()) {
          probes.put(
              new Trial(
                  ofCase,
                  one,
                  new Work(SIZE, ofCase.valuesWith(probe.params())),
                  WORKERS,
                  Pace.COLD,
                  unpinned,
                  Optional.empty()),
              probe);
        }
      }
    }
    return probes;
  }

  private Row probe(Trial trial, Probe probe) throws IOException, InterruptedException {
    try {
      Reply reply = launcher.launch(trial, TRACED);
      Checker.checkEcho(trial, reply);
      Reply.Trace trace = reply.trace();
      if (trace == null) {
        return new Row(trial, "FAILED", "its result has no trace");
      }
      List<Check> checks = Conformance.judge(probe, SIZE, trace);
      List<String> faults =
          checks.stream()
              .flatMap(check -> check.fault().map(why -> check.property() + ": " + why).stream())
              .toList();
      if (!faults.isEmpty()) {
        return new Row(trial, "FAILED", String.join("; ", faults));
      }
      Checker.checkAnswer(reply.reading(), trial.ofCase().family().expected(trial.work()));
      return new Row(trial, "ok", String.join(", ", checks.stream().map(Check::property).toList()));
    } catch (NoSample e) {
      return new Row(trial, e.status() == Status.SKIPPED ? "skipped" : "FAILED", e.reason());
    }
  }

  private static long count(List<Row> rows, String outcome) {
    return rows.stream().filter(row -> row.outcome().equals(outcome)).count();
  }
}
