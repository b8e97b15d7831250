//JAVA 25+
//SOURCES ../../../lib/results/*.java ../../../lib/stats/*.java
//MAIN tests.validation.count.Decided

package tests.validation.count;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lib.results.Better;
import lib.results.Figure;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Sample;
import lib.stats.Shift;

/** Of a result set's pairs that are 1.25 to 1.5 times apart, prints those decided, then all. */
final class Decided {
  private Decided() {}

  public static void main(String[] args) throws IOException {
    ResultSet set = ResultSet.read(Path.of(args[0])).getFirst();
    List<Shift> apart = new ArrayList<>();
    for (var info : Objects.requireNonNull(set.meta()).plan().cases()) {
      set.runs().stream()
          .filter(run -> run.status() == Status.OK && run.cell().workload().equals(info.name()))
          .collect(groupingBy(run -> run.cell().on(""), groupingBy(run -> run.cell().impl())))
          .forEach((_, rivals) -> apart.addAll(pairsApart(rivals, info.figure())));
    }
    long decided = apart.stream().filter(shift -> shift.p() <= Shift.LEVEL).count();
    System.out.println(decided + " " + apart.size());
  }

  private static List<Shift> pairsApart(Map<String, List<Run>> rivals, Figure figure) {
    List<Sample> samples =
        rivals.values().stream().map(runs -> Sample.of(runs, figure::in)).toList();
    return samples.stream()
        .flatMap(one -> samples.stream().map(other -> Shift.of(one, other, Better.HIGHER)))
        .filter(shift -> shift.ratio() >= 1.25 && shift.ratio() <= 1.5)
        .toList();
  }
}
