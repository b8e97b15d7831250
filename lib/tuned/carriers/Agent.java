//SOURCES *.java ../*.java
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.access=ALL-UNNAMED
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED
//AGENT_OPTIONS -Dcom.sun.management.agent.class=lib.tuned.carriers.Agent
//AGENT_OPTIONS --add-exports=jdk.management.agent/jdk.internal.agent=ALL-UNNAMED

package lib.tuned.carriers;

import java.util.Set;
import lib.tuned.Nullable;
import lib.tuned.Parking;

/**
 * Moves every virtual thread of a program onto the scheduler in this package.
 *
 * <p>It is best started as the JDK's management agent, with its jar on the boot class path and the
 * options in the lines above. {@link JavaAgent} is the other way.
 *
 * <p>It initializes no class of the JDK's scheduler or sockets, because they read properties that
 * {@code main} may yet set. It only has the JDK call {@link FirstUse} when it needs a scheduler.
 */
public final class Agent {
  private static final String BEANS_SCHEDULER =
      "com/sun/management/internal/VirtualThreadSchedulerImpls"
          + "$VirtualThreadSchedulerImpl$Scheduler";

  private static boolean started;

  private Agent() {}

  /** In place of the JDK's management agent, which it then starts, so that remote JMX works. */
  public static void premain(@Nullable String unused) throws ReflectiveOperationException {
    start();
    System.clearProperty("com.sun.management.agent.class");
    Class.forName("jdk.internal.agent.Agent", true, ClassLoader.getSystemClassLoader())
        .getMethod("startAgent")
        .invoke(null);
  }

  /** Where the scheduler cannot be put in place, it says why, and the program runs without it. */
  public static void start() {
    int jdk = Runtime.version().feature();
    String obstacle = obstacleOn(jdk);
    if (obstacle != null) {
      giveUp(obstacle);
    } else if (!started) {
      started = true;
      System.setProperty(Parking.WAKES_ON_OWN_CARRIER, "true");
      if (!divertToFirstUse(jdk)) {
        JdkHook.UNSAFE.ensureClassInitialized(FirstUse.class);
      }
    }
  }

  /** JdkHook and Epoll have been checked against the source of two releases. */
  static @Nullable String obstacleOn(int jdk) {
    return jdk == 21 || jdk == 25 ? null : "it knows JDK 21 and 25, and this is JDK " + jdk;
  }

  static void giveUp(String obstacle) {
    System.clearProperty(Parking.WAKES_ON_OWN_CARRIER);
    System.err.println("handoff-scheduler: " + obstacle + ", so the JDK's scheduler stays");
  }

  private static boolean divertToFirstUse(int jdk) {
    Module base = Object.class.getModule();
    Module management = ModuleLayer.boot().findModule("jdk.management").orElse(null);
    // The MXBean, which JDK 21 lacks, keeps the scheduler that it first sees.
    return Diversion.divert(
            base,
            "java/lang/ThreadBuilders",
            "jdk/internal/vm/ContinuationSupport",
            FirstUse.class,
            Set.of("isSupported"))
        && (jdk == 21
            || management == null
            || Diversion.divert(
                management,
                BEANS_SCHEDULER,
                "jdk/internal/access/SharedSecrets",
                FirstUse.class,
                Set.of("getJavaLangAccess")));
  }
}
