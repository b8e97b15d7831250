package lib.report.sections;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import lib.report.model.CaseResults;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.results.Shards;

/** Which case ran where, for shards that were measured on different hosts. */
public final class Hosts {
  private Hosts() {}

  public static List<Section> sections(ReportModel model) {
    return model.sets().stream()
        .filter(set -> set.results().shards().hosts() > 1)
        .map(set -> section(model, set))
        .toList();
  }

  private static Section section(ReportModel model, ReportedSet set) {
    List<String> lead =
        set.results().shards().parts().stream()
            .collect(groupingBy(Shards.Part::host, TreeMap::new, toList()))
            .values()
            .stream()
            .map(Hosts::describe)
            .toList();
    List<Entry> headings = new ArrayList<>(List.of(Entry.of("case")));
    model.threadCounts().forEach(count -> headings.add(Entry.of(Units.counted(count, "thread"))));
    List<List<Entry>> rows = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      List<Entry> row = new ArrayList<>(List.of(Entry.of(ofCase.name())));
      for (int threads : model.threadCounts()) {
        row.add(Entry.of(ofCase.ranking(set, threads).map(one -> "host " + one.host()).orElse("")));
      }
      if (ofCase.ranking(set, CaseResults.TOP).isPresent()) {
        rows.add(row);
      }
    }
    List<String> notes =
        List.of(
            "Rivals always share a host, so their ratios hold. Figures from different hosts do not"
                + " compare, and no chart or speed-up joins them.");
    return new Section(
        set.says("Where each case ran"), lead, new ReportTable(headings, rows), notes);
  }

  private static String describe(List<Shards.Part> parts) {
    return "Host %d, with %s %s: %s."
        .formatted(
            parts.getFirst().host(),
            parts.size() == 1 ? "shard" : "shards",
            parts.stream()
                .map(part -> Integer.toString(part.shard().index()))
                .collect(joining(", ")),
            Setting.machine(parts.getFirst().meta().machine()));
  }
}
