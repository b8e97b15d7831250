package lib.results;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Comparator;
import java.util.List;

/** The heading under which a case is reported: one of these, or {@code new Group("Caches")}. */
public record Group(@JsonValue String name) implements Comparable<Group> {
  public static final Group MULTI_RECEIVER = new Group("multi-receiver");
  public static final Group SINGLE_RECEIVER = new Group("single-receiver");
  public static final Group TASKS = new Group("tasks");
  public static final Group FORK_JOIN = new Group("fork-join");
  public static final Group WAITING = new Group("waiting");
  public static final Group OTHER = new Group("other");

  private static final List<Group> IN_ORDER =
      List.of(SINGLE_RECEIVER, MULTI_RECEIVER, TASKS, FORK_JOIN, WAITING, OTHER);

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Group {}

  public String title() {
    return switch (name) {
      case "multi-receiver", "single-receiver" -> "Channels";
      case "tasks" -> "Tasks, locks and memory";
      case "fork-join" -> "Fork-join";
      case "waiting" -> "Waiting and I/O";
      case "other" -> "Other cases";
      default -> name;
    };
  }

  /** A user's own groups come first. */
  @Override
  public int compareTo(Group other) {
    return Comparator.<Group>comparingInt(IN_ORDER::indexOf)
        .thenComparing(Group::name)
        .compare(this, other);
  }
}
