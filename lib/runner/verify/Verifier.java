package lib.runner.verify;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import lib.cli.TextTable;
import lib.family.Probe;
import lib.family.Work;
import lib.results.Status;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.measure.Checker;
import lib.runner.measure.Extras;
import lib.runner.measure.Launcher;
import lib.runner.measure.NoSample;
import lib.runner.measure.Reply;
import lib.runner.plan.Demand;
import lib.runner.plan.PassSize;
import lib.runner.plan.Profile;
import lib.runner.plan.Selection;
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
    List<Row> rows = new ArrayList<>();
    ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);
    try {
      for (Future<Row> row : submitAll(selection, pool)) {
        rows.add(row.get());
      }
    } catch (ExecutionException e) {
      throw new IOException(e.getMessage(), e);
    } finally {
      pool.shutdownNow();
    }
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

  private List<Future<Row>> submitAll(Selection selection, ExecutorService pool) {
    List<Future<Row>> rows = new ArrayList<>();
    Set<String> families = new HashSet<>();
    for (FamilyCase ofCase : selection.cases()) {
      if (!families.add(ofCase.familyName())) {
        continue;
      }
      for (Implementation implementation : selection.implementationsOf(ofCase)) {
        for (Probe probe : ofCase.family().probes()) {
          Work work = new Work(SIZE, ofCase.valuesWith(probe.params()));
          Trial trial =
              new Trial(
                  ofCase,
                  implementation,
                  work,
                  PassSize.fixed(SIZE),
                  ofCase.sent(work.params()),
                  WORKERS,
                  List.of(),
                  0,
                  Profile.Pace.COLD,
                  Demand.of(ofCase.family(), work, implementation, launcher.host().limits()),
                  Optional.empty(),
                  Optional.empty(),
                  false,
                  Optional.empty());
          rows.add(pool.submit(() -> probe(trial, probe)));
        }
      }
    }
    return rows;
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
