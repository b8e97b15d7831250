package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lib.report.compare.Comparisons;
import lib.report.compare.Gate;
import lib.report.model.CellRuns;
import lib.report.model.ReportModel;
import lib.report.model.Sized;

/**
 * What every writer is given.
 *
 * @param fixed the sections that are the same in every view
 * @param view at each case's most threads, against the implementation of {@code --against}
 * @param sized the services' highest rates, without those of smoke runs
 * @param gate present if a gate was asked for
 * @param sections all of them, in that view
 */
public record Contents(
    List<Section> fixed,
    FlameLinks graphs,
    View view,
    Comparisons comparisons,
    List<Sized> sized,
    Optional<Gate> gate,
    List<Section> sections) {
  public static Contents of(
      View view,
      FlameLinks graphs,
      Comparisons comparisons,
      List<Sized> sized,
      Optional<Gate> gate) {
    ReportModel model = view.model();
    List<Section> fixed = new ArrayList<>(List.of(Answers.change(model, comparisons)));
    ComparisonTable.section(model, comparisons, gate.isPresent()).ifPresent(fixed::add);
    CounterTable.section(model.cells(), comparisons.rows()).ifPresent(fixed::add);
    fixed.addAll(Sizing.sections(sized));
    Hazards.section(model).ifPresent(fixed::add);
    Agreement.section(model).ifPresent(fixed::add);
    return new Contents(fixed, graphs, view, comparisons, sized, gate, List.of()).in(view);
  }

  public Contents in(View other) {
    List<Section> all = new ArrayList<>(fixed);

    // For a suite, the table of changes is the whole answer.
    if (!model().isSuite()) {
      all.addAll(Answers.sweeps(other));
      Section kinds = Kind.table(other);
      all.add(kinds);
      List<Section.Finding> findings = Findings.of(other);
      // With one row, a chart would only repeat the sentence above it.
      Optional<RatioChart> chart =
          RatioChart.of(other, other.rows(), other.others(), other.where())
              .filter(one -> !findings.isEmpty() || one.lines().size() > 1);
      String title = findings.isEmpty() ? "Each case" : "Findings";
      all.add(Section.of(kinds.isEmpty() ? title : "", findings).closing(chart));
    }
    all.addAll(other.rival().isPresent() || !isAllCompared() ? Tables.of(other) : List.of());
    all.addAll(Hosts.sections(model()));
    all.removeIf(Section::isEmpty);
    return new Contents(fixed, graphs, other, comparisons, sized, gate, all);
  }

  public ReportModel model() {
    return view.model();
  }

  /** Whether the groups' tables would only repeat the table of changes. */
  private boolean isAllCompared() {
    Set<CellRuns> compared = new HashSet<>();
    comparisons.rows().forEach(pair -> compared.addAll(List.of(pair.cell(), pair.base())));
    return compared.containsAll(model().cells()) || !comparisons.unpaired().isEmpty();
  }

  /** Explains the marks that its sections have. {@code bold} names the leader's mark. */
  public String legend(String bold, String whereWhy) {
    String text =
        sections.stream()
            .flatMap(one -> one.findings().stream())
            .map(one -> one.headline() + one.more())
            .collect(joining());
    return ReportTable.legend(sections.stream().map(Section::table).toList(), text, bold, whereWhy);
  }
}
