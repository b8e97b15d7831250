package lib.report.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lib.results.Cell;
import lib.results.Meta;
import lib.stats.Judge;

/** A variant and its base, as before and after. A variant of an older commit is the one before. */
record Succession(CellRuns before, CellRuns after) {
  static List<Succession> among(List<CellRuns> cells) {
    record Key(ReportedSet set, Cell cell) {}
    Map<Key, CellRuns> byKey = new HashMap<>();
    cells.forEach(one -> byKey.put(new Key(one.set(), one.cell()), one));
    List<Succession> changes = new ArrayList<>();
    for (CellRuns variant : cells) {
      Contender contender = variant.contender();
      boolean older = contender.variant().filter(Meta.Variant::older).isPresent();
      contender
          .base()
          .map(impl -> byKey.get(new Key(contender.set(), variant.cell().on(impl))))
          .map(base -> older ? new Succession(variant, base) : new Succession(base, variant))
          .ifPresent(changes::add);
    }
    return changes;
  }

  Judge.Sides entrants() {
    return new Judge.Sides(after.entrant(), before.entrant());
  }
}
