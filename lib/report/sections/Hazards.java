package lib.report.sections;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.ReportModel;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.report.sections.Section.Finding;
import lib.results.Hazard;
import lib.results.Metric;
import lib.results.Metrics;

/** A row for each hazard: what goes wrong, on which JDK, and the mend. */
public final class Hazards {
  /** What follows a hazard's name in that of its mended twin. */
  private static final String MENDED = "-mended";

  /** The JDK's frame for a virtual thread that blocks without leaving its carrier. */
  private static final String PINNED = "parkOnCarrierThread";

  private Hazards() {}

  /** A thread dump with its pinned threads first, cut around the first pinned frame. */
  public record Dump(String before, String frame, String after) {}

  static Optional<Section> section(ReportModel model) {
    List<CaseResults> cases = model.cases().stream().filter(CaseResults::isHazard).toList();
    List<CellRuns> cells = cases.stream().flatMap(ofCase -> ofCase.cells().stream()).toList();
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    List<Contender> columns =
        cells.stream().map(CellRuns::contender).distinct().sorted(Contender.ORDER).toList();
    Map<Contender, String> jdks = new LinkedHashMap<>();
    columns.forEach(one -> jdks.put(one, jdkOf(one, cells)));
    List<Entry> headings = new ArrayList<>(Entry.all("hazard"));
    jdks.forEach((one, jdk) -> headings.add(Entry.of(jdk, one.label()).heading(one)));
    headings.addAll(Entry.all("what goes wrong", "the mend"));
    List<List<Entry>> rows = new ArrayList<>();
    for (List<CaseResults> twins :
        cases.stream()
            .collect(
                groupingBy(one -> one.name().replace(MENDED, ""), LinkedHashMap::new, toList()))
            .values()) {
      twins.getFirst().threadCounts().forEach(threads -> rows.add(row(twins, threads, jdks)));
    }
    List<Finding> findings =
        columns.stream().flatMap(one -> finding(one, cells, model).stream()).toList();
    Stream<String> usual = Stream.of("Each entry is the gravest outcome of its runs.");
    List<String> notes =
        Stream.concat(
                cases.stream()
                    .map(one -> one.wording().note())
                    .filter(note -> !note.isEmpty())
                    .distinct(),
                usual)
            .toList();
    return Optional.of(
        new Section(
                "Hazards", List.of(), new ReportTable(headings, rows).withoutEmptyColumns(), notes)
            .opening(findings, ""));
  }

  private static List<Entry> row(
      List<CaseResults> twins, int threads, Map<Contender, String> jdks) {
    CaseResults first = twins.getFirst();
    Map<Boolean, List<CellRuns>> mended =
        twins.stream()
            .flatMap(one -> one.at(threads).stream())
            .flatMap(ranking -> ranking.cells().stream())
            .collect(partitioningBy(Hazards::isMended));
    List<CellRuns> broken = mended.getOrDefault(false, List.of());
    List<CellRuns> cured = mended.getOrDefault(true, List.of());
    CellRuns any = first.at(threads).getFirst().cells().getFirst();
    List<Entry> row =
        new ArrayList<>(List.of(Entry.of(first.nameWithCpus(any).replace(MENDED, "")).from(any)));
    for (Contender column : jdks.keySet()) {
      row.add(
          broken.stream()
              .filter(cell -> cell.contender().equals(column))
              .findFirst()
              .map(Hazards::entry)
              .orElse(Entry.EMPTY));
    }
    row.add(Entry.of(broken.isEmpty() ? "" : first.info().description()));
    boolean isAlike = cured.stream().map(cell -> entry(cell).text()).distinct().count() == 1;
    String outcomes =
        cured.stream()
            .map(
                it ->
                    "then " + entry(it).text() + (isAlike ? "" : " on " + jdks.get(it.contender())))
            .distinct()
            .collect(joining(", "));
    String remedy = first.wording().remedy();
    Entry mend =
        Entry.of(
            remedy.isEmpty() && !cured.isEmpty() ? twins.getLast().info().description() : remedy,
            outcomes);
    row.add(cured.isEmpty() ? mend : mend.from(cured.getFirst()));
    return row;
  }

  private static boolean isMended(CellRuns cell) {
    return cell.cell().workload().endsWith(MENDED);
  }

  private static Optional<Finding> finding(
      Contender column, List<CellRuns> all, ReportModel model) {
    List<CellRuns> cells =
        all.stream()
            .filter(cell -> cell.contender().equals(column) && cell.gravestOutcome().isPresent())
            .toList();
    Map<String, List<String>> byOutcome =
        new TreeMap<>(
            Comparator.comparingInt(Hazard::gravityOf)
                .thenComparing(Comparator.naturalOrder())
                .reversed());
    for (CellRuns cell : cells) {
      String outcome = cell.gravestOutcome().orElseThrow();
      if (!outcome.equals("ok") || !isMended(cell)) {
        byOutcome
            .computeIfAbsent(outcome, _ -> new ArrayList<>())
            .add(model.table().placeOf(cell).ofCase().nameWithCpus(cell));
      }
    }
    List<String> harmless = Objects.requireNonNullElse(byOutcome.remove("ok"), List.of());
    String hurt =
        byOutcome.entrySet().stream()
            .map(one -> one.getKey() + " in " + String.join(", ", one.getValue()))
            .collect(joining("; "));
    String headline =
        "On %s (%s): %s."
            .formatted(jdkOf(column, all), column.label(), hurt.isEmpty() ? "nothing hurt" : hurt);
    String more =
        harmless.isEmpty() ? "" : "No harm came from " + String.join(", ", harmless) + ".";
    return cells.stream()
        .max(Comparator.comparingInt(cell -> Hazard.gravityOf(cell.gravestOutcome().orElseThrow())))
        .map(worst -> new Finding(headline, more, List.of(worst)));
  }

  private static String jdkOf(Contender column, List<CellRuns> cells) {
    return cells.stream()
        .filter(cell -> cell.contender().equals(column))
        .flatMap(cell -> cell.samples().stream())
        .flatMap(run -> Stream.ofNullable(Objects.requireNonNull(run.reading()).runtime()))
        .findFirst()
        .map(runtime -> runtime.replaceFirst("^java ([\\d.]+).*", "JDK $1"))
        .orElse("its runtime");
  }

  /** With the figure that decides the outcome: the one that its family shows, or else the p99. */
  private static Entry entry(CellRuns cell) {
    if (cell.gravestOutcome().isEmpty()) {
      return Figures.of(cell, Metrics.OUTCOME);
    }
    String outcome = cell.gravestOutcome().get();
    int alike = Collections.frequency(cell.outcomes(), outcome);
    Metric decisive =
        cell.familyMetrics().stream().filter(Metric::inOverview).findFirst().orElse(Metrics.P99);
    List<String> note = new ArrayList<>();
    if (alike < cell.samples().size()) {
      note.add(alike + " of " + cell.samples().size() + " runs");
    }
    if (!outcome.equals(Hazard.DEADLOCK) && cell.has(decisive)) {
      // The gravest run's, as a median could contradict the outcome.
      note.add(decisive.title() + " " + Units.of(decisive, cell.sample(decisive).max()));
    }
    return Entry.toned(
            outcome, String.join(", ", note), outcome.equals("ok") ? Tone.PLAIN : Tone.FAILED)
        .from(cell);
  }

  public static Optional<Dump> dumpOf(CellRuns cell) {
    return cell.samples().stream()
        .flatMap(run -> run.text("thread_dump").stream())
        .findFirst()
        .map(Hazards::cut);
  }

  private static Dump cut(String dump) {
    String text =
        Stream.of(dump.split("\\R\\R"))
            .sorted(Comparator.comparing(thread -> !thread.contains(PINNED)))
            .collect(joining("\n\n"));
    int at = text.indexOf(PINNED);
    int from = at < 0 ? 0 : text.lastIndexOf('\n', at) + 1;
    int to = at < 0 ? 0 : (text + "\n").indexOf('\n', at);
    return new Dump(text.substring(0, from), text.substring(from, to), text.substring(to));
  }
}
