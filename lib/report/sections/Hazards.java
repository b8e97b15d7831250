package lib.report.sections;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Implementation;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Hazard;

/** The matrix of hazards by JDK. */
public final class Hazards {

  private Hazards() {}

  public static Optional<String> gravestOutcome(CellRuns cell) {
    return cell.outcomes().stream().max(Comparator.comparingInt(Hazard::gravityOf));
  }

  public static Optional<Section> section(ReportModel model) {
    List<CaseResults> cases = model.cases().stream().filter(CaseResults::isHazard).toList();
    List<CellRuns> cells = cases.stream().flatMap(ofCase -> ofCase.cells().stream()).toList();
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    List<Implementation> columns =
        cells.stream()
            .map(CellRuns::implementation)
            .distinct()
            .sorted(Implementation.ORDER)
            .toList();
    List<Entry> headings = new ArrayList<>(List.of(Entry.of("hazard")));
    columns.forEach(column -> headings.add(heading(column, cells).heading(column)));
    List<List<Entry>> rows = new ArrayList<>();
    List<Section.Dump> dumps = new ArrayList<>();
    for (CaseResults ofCase : cases) {
      for (int threads : ofCase.rankings().stream().map(Ranking::threads).distinct().toList()) {
        String onThreads = Units.counted(threads, "thread");
        List<Entry> row = new ArrayList<>(List.of(Entry.of(ofCase.name(), onThreads)));
        for (Implementation column : columns) {
          Optional<CellRuns> cell =
              ofCase.ranking(column.set(), threads).flatMap(ranking -> ranking.cellOf(column));
          row.add(cell.map(found -> entry(found).from(found)).orElse(Entry.EMPTY));
          String title = "Thread dump: " + ofCase.name() + ", " + column.label() + ", " + onThreads;
          cell.flatMap(Hazards::firstDump)
              .ifPresent(text -> dumps.add(new Section.Dump(title, text)));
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
            : List.of("details.md and report.html have a thread dump of each deadlock.");
    return Optional.of(
        new Section("Hazards", lead, new ReportTable("hazards", headings, rows), notes, dumps));
  }

  private static Entry heading(Implementation column, List<CellRuns> cells) {
    return cells.stream()
        .filter(cell -> cell.implementation().equals(column))
        .flatMap(cell -> cell.samples().stream())
        .map(run -> Objects.requireNonNull(run.reading()).runtime())
        .filter(Objects::nonNull)
        .findFirst()
        .map(
            runtime ->
                Entry.of(runtime.replaceFirst("^java ([\\d.]+).*", "JDK $1"), column.label()))
        .orElse(Entry.of(column.label()));
  }

  private static Entry entry(CellRuns cell) {
    Optional<String> gravest = gravestOutcome(cell);
    if (gravest.isEmpty()) {
      return Entry.toned(cell.status(), "", cell.failed() ? Tone.FAILED : Tone.ABSENT);
    }
    String outcome = gravest.get();
    long alike = cell.outcomes().stream().filter(outcome::equals).count();
    List<String> note = new ArrayList<>();
    if (alike < cell.samples().size()) {
      note.add(alike + " of " + cell.samples().size() + " runs");
    }
    if (!outcome.equals("deadlock") && !cell.sample(CommonMeasure.P99_NS).isEmpty()) {
      note.add("p99 " + Units.time(cell.median(CommonMeasure.P99_NS)));
    }
    return Entry.toned(
        outcome, String.join(", ", note), outcome.equals("ok") ? Tone.PLAIN : Tone.FAILED);
  }

  private static Optional<String> firstDump(CellRuns cell) {
    return cell.samples().stream().flatMap(run -> run.text("thread_dump").stream()).findFirst();
  }
}
