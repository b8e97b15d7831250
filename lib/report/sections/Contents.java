package lib.report.sections;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lib.report.compare.Comparisons;
import lib.report.compare.Gate;
import lib.report.compare.Rivals;
import lib.report.model.CellRuns;
import lib.report.model.Crossover;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.Sized;

/**
 * What every writer is given.
 *
 * @param sections the tables that come before the groups' overviews
 * @param view at each case's most threads, against the implementation of {@code --against}
 * @param sized the services' highest rates, without those of smoke runs
 * @param gate present if a gate was asked for
 */
public record Contents(
    List<Section> sections,
    FlameLinks graphs,
    View view,
    Comparisons comparisons,
    List<Sized> sized,
    Optional<Gate> gate) {
  public ReportModel model() {
    return view.model();
  }

  public List<ReportAnswer> answers() {
    return Answers.of(view, this).stream().limit(ReportAnswer.MOST_IN_A_REPORT).toList();
  }

  /** The groups' tables, unless they would only repeat the pairs that are compared. */
  public List<Overview> overviews() {
    Set<CellRuns> compared = new HashSet<>();
    comparisons.rows().forEach(pair -> compared.addAll(List.of(pair.cell(), pair.base())));
    boolean repeats =
        view.rival().isEmpty()
            && (compared.containsAll(model().cells()) || !comparisons.unpaired().isEmpty());
    return repeats ? List.of() : view.overviews();
  }

  /** Each cell's comparison with the implementation of {@code --against}. */
  public List<Pair> againstRival() {
    return view.rival().map(name -> Rivals.against(model(), name)).orElse(List.of());
  }

  public List<Crossover> crossovers() {
    return Crossover.against(view.base(), model());
  }
}
