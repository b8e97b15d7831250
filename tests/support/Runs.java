package tests.support;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lib.results.Better;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Format;
import lib.results.InMatch;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Entrant;

/** Runs that no process made. */
public final class Runs {
  private static final Cell ANY = new Cell("spsc", "any", 1, 1, Map.of());

  private Runs() {}

  public static Run of(Cell cell, int round, InMatch inMatch, Status status, double rate) {
    ObjectNode line = Format.JSON.valueToTree(cell);
    line.setAll(Format.JSON.<ObjectNode>valueToTree(inMatch));
    line.put("set_id", "set").put("round", round).put("status", status.toString());
    line.put("reason", "why").put("ops", 1).put("wall_ns", 1e9 / rate);
    return Format.JSON.convertValue(line, Run.class);
  }

  /** A rate from each of matches 1, 2 and so on. {@code mostRuns} is 0 for a fixed number. */
  public static Entrant inMatches(int mostRuns, double... rates) {
    List<Run> runs =
        IntStream.rangeClosed(1, rates.length)
            .mapToObj(
                n ->
                    of(
                        ANY,
                        n,
                        new InMatch(n, 1, 3, mostRuns, 1L, null, null, false),
                        Status.OK,
                        rates[n - 1]))
            .toList();
    return new Entrant(
        new Entrant.Criterion(Figure.RATE, Better.HIGHER, false), Entrant.Tasks.NATIVE, runs);
  }

  /** The same from runs that shared no match. */
  public static Entrant apart(Better better, double... rates) {
    List<Run> runs =
        DoubleStream.of(rates).mapToObj(rate -> of(ANY, 1, InMatch.NONE, Status.OK, rate)).toList();
    return new Entrant(
        new Entrant.Criterion(Figure.RATE, better, false), Entrant.Tasks.NATIVE, runs);
  }
}
