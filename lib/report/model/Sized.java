package lib.report.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lib.harness.Durations;
import lib.results.Cell;
import lib.results.Status;
import lib.results.Wait;
import lib.stats.Load;

/**
 * The highest load that one implementation sustains, in a case with {@code rate} and {@code slo}.
 *
 * @param rising its cells, in rising order of rate
 * @param best its cell at the highest tested rate that is steady and meets the target
 * @param next its cell at the next rate up, or at the lowest if none passed
 * @param surely its cell at the highest rate up to the best at which every run passed
 * @param beyond its cell at the lowest rate above the best at which no run passed
 */
public record Sized(
    Service service,
    List<CellRuns> rising,
    Optional<CellRuns> best,
    Optional<CellRuns> next,
    Optional<CellRuns> surely,
    Optional<CellRuns> beyond) {

  /** What the cells of a sizing table have in common: all but the implementation and the rate. */
  public record Service(CaseKey key, int threads) {
    static Service of(CellRuns measured) {
      Cell cell = measured.cell();
      Map<String, String> params = new TreeMap<>(cell.params());
      params.remove(Load.RATE);
      return new Service(new CaseKey(cell.workload(), cell.size(), params), cell.threads());
    }

    public String target() {
      return key.params().getOrDefault(Load.TARGET, "");
    }

    public String paramsText() {
      return Cell.textOf(key.params());
    }
  }

  public static List<Sized> allOf(ReportModel model) {
    List<Sized> all = new ArrayList<>();
    // Cases are sorted by their parameters, so each list is in rising order of rate.
    Map<Service, Map<Contender, List<CellRuns>>> services =
        model.cells().stream()
            .filter(cell -> cell.cell().params().containsKey(Load.RATE))
            .collect(
                groupingBy(
                    Service::of,
                    LinkedHashMap::new,
                    groupingBy(
                        CellRuns::contender, () -> new TreeMap<>(Contender.ORDER), toList())));
    services.forEach(
        (service, byImplementation) -> {
          for (List<CellRuns> rising : byImplementation.values()) {
            Durations.parse(service.target())
                .ifPresent(target -> all.add(of(service, rising, target)));
          }
        });
    return all;
  }

  private static Sized of(Service service, List<CellRuns> rising, long target) {
    int best = -1;
    for (int i = 0; i < rising.size(); i++) {
      CellRuns cell = rising.get(i);
      if (cell.is(Status.OK) && new Load(cell.samples(), target).meets()) {
        best = i;
      }
    }
    return new Sized(
        service,
        rising,
        best < 0 ? Optional.empty() : Optional.of(rising.get(best)),
        rising.stream().skip(best + 1L).findFirst(),
        rising.subList(0, best + 1).reversed().stream()
            .filter(cell -> cell.is(Status.OK) && new Load(cell.samples(), target).alwaysMeets())
            .findFirst(),
        rising.stream()
            .skip(best + 1L)
            .filter(cell -> !cell.is(Status.OK) || new Load(cell.samples(), target).neverMeets())
            .findFirst());
  }

  public Contender contender() {
    return rising.getFirst().contender();
  }

  public boolean passes(CellRuns cell) {
    return cell.is(Status.OK) && loadOf(cell).meets();
  }

  public static String rateOf(CellRuns cell) {
    return cell.cell().params().getOrDefault(Load.RATE, "");
  }

  /** The load of one of its cells, whose status must be ok. */
  public Load loadOf(CellRuns cell) {
    return new Load(cell.samples(), Durations.parse(service.target()).orElseThrow());
  }

  /** Present if no resource explains the next rate, and a quarter of the carriers were pinned. */
  public Optional<Wait> pinned() {
    return next.filter(cell -> cell.is(Status.OK) && loadOf(cell).limit().isNoResource())
        .flatMap(cell -> cell.waitOf(Wait.Kind.PINNED))
        .filter(wait -> 4 * wait.threads() >= service.threads());
  }

  /** What was saturated at the next rate, or that cell's status if it is not ok. */
  public String limitedBy() {
    return pinned().isPresent()
        ? "pinned carriers"
        : next.map(cell -> cell.is(Status.OK) ? loadOf(cell).limit().words : cell.status())
            .orElse("not reached");
  }
}
