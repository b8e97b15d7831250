//SOURCES *.java ../*.java
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.access=ALL-UNNAMED
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED

package lib.tuned.carriers;

import static java.util.stream.Collectors.toMap;

import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import lib.tuned.Nullable;
import lib.tuned.Parking;

/**
 * Moves every virtual thread of a program onto the scheduler in this package: {@code java
 * -javaagent:handoff-scheduler.jar -jar app.jar}.
 */
public final class Agent {
  /** The releases whose source {@link JdkHook} has been checked against. */
  private static final Set<Integer> KNOWN_JDKS = Set.of(21, 25);

  private Agent() {}

  /** Where the scheduler cannot be put in place, it says why, and the program runs without it. */
  public static void premain(@Nullable String unused, Instrumentation jvm) {
    String obstacle = install(jvm, Runtime.version().feature());
    if (obstacle != null) {
      System.err.println(
          "handoff-scheduler: "
              + obstacle
              + ", so the JDK's "
              + (Boolean.getBoolean(Parking.WAKES_ON_OWN_CARRIER)
                  ? "pollers stay"
                  : "scheduler stays"));
    }
  }

  /** Returns why it could not. */
  static @Nullable String install(Instrumentation jvm, int jdk) {
    if (!KNOWN_JDKS.contains(jdk)) {
      return "it knows JDK 21 and 25, and this is JDK " + jdk;
    }
    Set<Module> agent = Set.of(Agent.class.getModule());
    Map<String, Set<Module>> exports =
        Stream.of("jdk.internal.access", "jdk.internal.misc", "jdk.internal.vm")
            .collect(toMap(name -> name, name -> agent));
    jvm.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
    try {
      JdkHook.install();
      return null;
    } catch (Throwable e) {
      return "it does not fit this JVM (" + e + ")";
    }
  }
}
