package lib.report.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.harness.Durations;
import lib.results.Cell;
import lib.results.Status;
import lib.results.Wait;
import lib.stats.Load;

/**
 * The highest load that one implementation sustains, in a case with {@code rate} and {@code slo}.
 *
 * @param rising its cells, in rising order of rate
 */
public record Sized(Service service, List<CellRuns> rising) {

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
    Map<Service, Map<Contender, List<CellRuns>>> services = new LinkedHashMap<>();
    for (CellRuns cell : model.cells()) {
      Service service = Service.of(cell);
      if (!rateOf(cell).isEmpty() && Durations.parse(service.target()).isPresent()) {
        var models = services.computeIfAbsent(service, _ -> new TreeMap<>(Contender.ORDER));
        models.computeIfAbsent(cell.contender(), _ -> new ArrayList<>()).add(cell);
      }
    }
    services.forEach(
        (service, models) -> models.values().forEach(it -> all.add(new Sized(service, it))));
    return all;
  }

  /** Its cell at the highest tested rate that passes. */
  public Optional<CellRuns> best() {
    return rising.reversed().stream().filter(this::passes).findFirst();
  }

  /** Its cell at the next rate up, or at the lowest if none passed. */
  public Optional<CellRuns> next() {
    return aboveBest().findFirst();
  }

  /** Its cell at the highest rate at which every run passed. */
  public Optional<CellRuns> surely() {
    return rising.reversed().stream()
        .filter(it -> passes(it) && loadOf(it).alwaysMeets())
        .findFirst();
  }

  /** Its cell at the lowest rate above the best at which no run passed. */
  public Optional<CellRuns> beyond() {
    return aboveBest().filter(it -> !it.is(Status.OK) || loadOf(it).neverMeets()).findFirst();
  }

  private Stream<CellRuns> aboveBest() {
    return rising.stream().skip(best().map(rising::indexOf).orElse(-1) + 1L);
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
    return next()
        .filter(cell -> cell.is(Status.OK) && loadOf(cell).limit().isNoResource())
        .flatMap(cell -> cell.waitOf(Wait.Kind.PINNED))
        .filter(wait -> 4 * wait.threads() >= service.threads());
  }

  /** What was saturated at the next rate, or that cell's status if it is not ok. */
  public String limitedBy() {
    return pinned().isPresent()
        ? "pinned carriers"
        : next()
            .map(cell -> cell.is(Status.OK) ? loadOf(cell).limit().words : cell.status())
            .orElse("not reached");
  }
}
