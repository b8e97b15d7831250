//SOURCES *.java ../*.java
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.access=ALL-UNNAMED
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED
//AGENT_OPTIONS -Dcom.sun.management.agent.class=lib.tuned.carriers.Agent
//AGENT_OPTIONS --add-exports=jdk.management.agent/jdk.internal.agent=ALL-UNNAMED

package lib.tuned.carriers;

import static java.util.stream.Collectors.toMap;

import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import lib.tuned.Nullable;
import lib.tuned.Parking;

/**
 * Moves every virtual thread of a program onto the scheduler in this package.
 *
 * <p>It is best started as the JDK's management agent, with its jar on the boot class path and the
 * options in the lines above. {@code -javaagent} works too, but makes the JVM report each switch of
 * virtual threads to debuggers, which nearly doubles its cost. {@code
 * -XX:-DoJVMTIVirtualThreadTransitions} is no remedy: on JDK 25, contended monitors then deadlock.
 */
public final class Agent {
  /** The releases whose source {@link JdkHook} has been checked against. */
  private static final Set<Integer> KNOWN_JDKS = Set.of(21, 25);

  private Agent() {}

  /** As a {@code -javaagent}. */
  public static void premain(@Nullable String unused, Instrumentation jvm) {
    Set<Module> agent = Set.of(Agent.class.getModule());
    Map<String, Set<Module>> exports =
        Stream.of("jdk.internal.access", "jdk.internal.misc", "jdk.internal.vm")
            .collect(toMap(name -> name, name -> agent));
    jvm.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
    start();
  }

  /** In place of the JDK's management agent, which it then starts, so that remote JMX works. */
  public static void premain(@Nullable String unused) throws ReflectiveOperationException {
    start();
    System.clearProperty("com.sun.management.agent.class");
    Class.forName("jdk.internal.agent.Agent", true, ClassLoader.getSystemClassLoader())
        .getMethod("startAgent")
        .invoke(null);
  }

  /** Where the scheduler cannot be put in place, it says why, and the program runs without it. */
  private static void start() {
    String obstacle = install(Runtime.version().feature());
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
  static @Nullable String install(int jdk) {
    if (!KNOWN_JDKS.contains(jdk)) {
      return "it knows JDK 21 and 25, and this is JDK " + jdk;
    }
    try {
      JdkHook.install();
      return null;
    } catch (Throwable e) {
      return "it does not fit this JVM (" + e + ")";
    }
  }
}
