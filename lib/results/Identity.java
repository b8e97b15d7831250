package lib.results;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * What makes two scores those of the same benchmark, so that they may be paired: its full name,
 * mode, threads and parameters, and which of its scores they are.
 */
public record Identity(Score score, Cell cell) {
  public boolean isOfSameMethod(Identity other) {
    String one = score.benchmark().name();
    String another = other.score.benchmark().name();
    return one.equals(another)
        || (isPartial() && another.endsWith("." + one))
        || (other.isPartial() && one.endsWith("." + another));
  }

  public boolean matches(Identity other) {
    return cell.params().equals(other.cell.params())
        && isOfSameMethod(other)
        && differencesFrom(other).isEmpty();
  }

  /** What besides the values of its parameters differs from an earlier one of the same method. */
  public List<String> differencesFrom(Identity old) {
    Benchmark was = old.score.benchmark();
    Benchmark now = score.benchmark();
    List<String> found = new ArrayList<>();
    BiConsumer<String, List<?>> compare =
        (what, both) -> {
          if (!both.getFirst().equals(both.getLast())) {
            found.add("its %s went from %s to %s".formatted(what, both.getFirst(), both.getLast()));
          }
        };
    if (!was.mode().isEmpty() && !now.mode().isEmpty()) {
      compare.accept("mode", List.of(was.mode(), now.mode()));
    }
    if (!isPartial() && !old.isPartial()) {
      compare.accept(
          "threads", List.of(was.threadsOn(old.cell.threads()), now.threadsOn(cell.threads())));
    } else if (Math.max(was.batch(), now.batch()) > 1) {
      found.add("one side's score is for a batch of unknown size");
    }
    if (!was.split().isEmpty() && !now.split().isEmpty()) {
      compare.accept("members' threads", List.of(was.split(), now.split()));
    }
    compare.accept("parameters", List.of(old.cell.params().keySet(), cell.params().keySet()));
    compare.accept("score", List.of(old.score.title(), score.title()));
    return found;
  }

  private boolean isPartial() {
    return score.benchmark().threads() == 0;
  }
}
