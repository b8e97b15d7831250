package lib.runner.plan;

import java.util.List;
import java.util.Set;
import lib.family.Case;
import lib.runner.catalog.Implementation;
import org.apache.commons.lang3.StringUtils;

/**
 * What {@code full} measures: the cases of the published comparisons, on the implementations that a
 * reader compares. It names what is left out too, so that a name that it does not know, such as a
 * user's copy of a script, is in.
 */
final class Published {
  private static final Set<String> FORK_JOIN_FAMILIES =
      Set.of("fib", "skynet", "nqueens", "matmul");

  private static final Set<String> FOR_FORK_JOIN =
      Set.of("forkjoin", "workfirst", "go", "rayon", "tbb", "taskflow");

  private static final Set<String> CORE_FAMILIES =
      Set.of(
          "channel",
          "select",
          "pingpong",
          "exchanger",
          "spawn",
          "cpu",
          "mutex",
          "idle",
          "fanout",
          "socket");

  private static final Set<String> FOR_CORE =
      Set.of(
          "platform",
          "virtual",
          "kotlin",
          "virtual+scheduler",
          "virtual-tuned",
          "go",
          "go-tuned",
          "tokio",
          "tokio-tuned",
          "tokio-tuned-tokio-channels",
          "crossbeam",
          "cpp-threads");

  private static final Set<String> IMPLEMENTATIONS_LEFT_OUT =
      Set.of(
          "cobalt",
          "cpp-workfirst",
          "disruptor",
          "fibers",
          "hpx",
          "jctools",
          "jox",
          "netty",
          "netty-tuned",
          "reactor",
          "sequential",
          "stackless",
          "structured");

  private static final Set<String> CASES_LEFT_OUT =
      Set.of(
          "cancel",
          "chain",
          "context-pass",
          "context-read",
          "mpmc-unbounded",
          "mutex-fair",
          "openloop",
          "pairs",
          "service",
          "socket-64",
          "spawn-chain",
          "spawn-remote",
          "timeout",
          "wakeup",
          "yield");

  private Published() {}

  /** Whether one task waking another is all of the family's work. */
  static boolean handsOff(String family) {
    return Set.of("channel", "pingpong", "exchanger").contains(family);
  }

  static boolean hasCase(String name) {
    return !CASES_LEFT_OUT.contains(name);
  }

  /** A million idle tasks would take a tenth of the profile's time, to show about the same. */
  static List<Long> sizesOf(String caseName, Case.Sizes sizes) {
    return caseName.equals("idle") ? List.of(10_000L, 100_000L) : sizes.full();
  }

  static boolean has(Implementation implementation) {
    String name = implementation.name();
    String family = implementation.family();
    if (!isShipped(StringUtils.substringBefore(name, '+'))) {
      return true;
    } else if (FORK_JOIN_FAMILIES.contains(family)) {
      return FOR_FORK_JOIN.contains(name);
    }
    // The JDK has no select, so Jox stands for virtual threads there.
    boolean standsIn = name.equals("jox") && family.equals("select");
    return !CORE_FAMILIES.contains(family) || FOR_CORE.contains(name) || standsIn;
  }

  private static boolean isShipped(String name) {
    return FOR_FORK_JOIN.contains(name)
        || FOR_CORE.contains(name)
        || IMPLEMENTATIONS_LEFT_OUT.contains(name);
  }
}
