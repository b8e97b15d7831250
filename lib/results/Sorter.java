package lib.results;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts the runs of a file into result sets, and counts a repeated one once. */
final class Sorter {
  private final Map<SetKey, List<Run>> sets = new LinkedHashMap<>();
  private final Map<String, Set<Slot>> taken = new HashMap<>();
  private int part;
  private int repeated;

  private record SetKey(String id, int part) {}

  private record Slot(
      Cell cell,
      @Nullable Integer round,
      InMatch inMatch,
      @Nullable Double wallNs,
      Status status,
      @Nullable String reason) {}

  static String idOf(Run run) {
    return Objects.requireNonNullElse(run.setId(), "");
  }

  /** Lines without a {@code set_id} start a new set where a cell repeats a round. */
  void add(Run run) {
    String id = idOf(run);
    boolean byRound = id.isEmpty() && run.round() != null;
    Slot slot =
        byRound
            ? new Slot(
                run.cell(),
                run.round(),
                InMatch.numbered(run.inMatch().match()),
                null,
                Status.OK,
                null)
            : new Slot(
                run.cell(), run.round(), run.inMatch(), run.wallNs(), run.status(), run.reason());
    Set<Slot> slots = taken.computeIfAbsent(id, unseen -> new HashSet<>());
    if (!slots.add(slot)) {
      if (!byRound) {
        repeated++;
        return;
      }
      part++;
      slots.retainAll(Set.of(slot));
    }
    sets.computeIfAbsent(new SetKey(id, id.isEmpty() ? part : 0), _ -> new ArrayList<>()).add(run);
    ResultSet.requireFew(sets.size());
  }

  List<List<Run>> sets() {
    return List.copyOf(sets.values());
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (part > 0) {
      warnings.add("rounds repeat in lines without a set_id: read as " + (part + 1) + " sets");
    }
    if (repeated > 0) {
      warnings.add("lines that repeat an earlier run were left out: " + repeated);
    }
    return warnings;
  }
}
