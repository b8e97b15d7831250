package lib.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lib.report.Sheet.Entry;
import lib.report.Sheet.Tone;
import lib.results.Hazard;

/** The matrix of hazards by JDK. */
final class Hazards {
  private Hazards() {}

  static Optional<Digest> digest(Study study) {
    List<Topic> topics = study.topics().stream().filter(Topic::isHazard).toList();
    List<Measured> cells = topics.stream().flatMap(topic -> topic.cells().stream()).toList();
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    List<Contender> columns =
        cells.stream().map(Measured::contender).distinct().sorted(Contender.ORDER).toList();
    List<Entry> headings = new ArrayList<>(List.of(Entry.of("hazard")));
    columns.forEach(column -> headings.add(heading(column, cells)));
    List<List<Entry>> rows = new ArrayList<>();
    List<Digest.Dump> dumps = new ArrayList<>();
    for (Topic topic : topics) {
      for (int threads : topic.contests().stream().map(Contest::threads).distinct().toList()) {
        String onThreads = Units.counted(threads, "thread");
        List<Entry> row = new ArrayList<>(List.of(Entry.of(topic.name(), onThreads)));
        for (Contender column : columns) {
          Optional<Measured> cell =
              topic.contest(column.origin(), threads).flatMap(contest -> contest.cellOf(column));
          row.add(cell.map(Hazards::entry).orElse(Entry.EMPTY));
          String title = "Thread dump: " + topic.name() + ", " + column.label() + ", " + onThreads;
          cell.flatMap(Hazards::firstDump)
              .ifPresent(text -> dumps.add(new Digest.Dump(title, text)));
        }
        rows.add(row);
      }
    }
    List<String> lead =
        List.of(
            "What each hazard did to a well-behaved task: the gravest outcome of the runs, and the"
                + " task's delay.");
    List<String> notes =
        dumps.isEmpty()
            ? List.of()
            : List.of("summary.md and report.html have a thread dump of each deadlock.");
    return Optional.of(
        new Digest("Hazards", lead, new Sheet("hazards", headings, rows), notes, dumps));
  }

  private static Entry heading(Contender column, List<Measured> cells) {
    return cells.stream()
        .filter(cell -> cell.contender().equals(column))
        .flatMap(cell -> cell.samples().stream())
        .map(run -> Objects.requireNonNull(run.reading()).runtime())
        .filter(Objects::nonNull)
        .findFirst()
        .map(
            runtime ->
                Entry.of(runtime.replaceFirst("^java ([\\d.]+).*", "JDK $1"), column.label()))
        .orElse(Entry.of(column.label()));
  }

  private static Entry entry(Measured cell) {
    Optional<String> gravest = cell.gravestOutcome();
    if (gravest.isEmpty()) {
      return Entry.toned(cell.status(), "", cell.failed() ? Tone.FAILED : Tone.ABSENT);
    }
    String outcome = gravest.get();
    long alike = cell.hazards().stream().filter(hazard -> outcome.equals(hazard.outcome())).count();
    List<String> note = new ArrayList<>();
    if (alike < cell.samples().size()) {
      note.add(alike + " of " + cell.samples().size() + " runs");
    }
    if (!outcome.equals("deadlock")) {
      note.add("p99 " + Units.time(cell.typical(Metric.P99_NS)));
    }
    return Entry.toned(
        outcome, String.join(", ", note), outcome.equals("ok") ? Tone.PLAIN : Tone.FAILED);
  }

  private static Optional<String> firstDump(Measured cell) {
    return cell.hazards().stream().map(Hazard::threadDump).filter(Objects::nonNull).findFirst();
  }
}
