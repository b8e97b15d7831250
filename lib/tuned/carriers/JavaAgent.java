package lib.tuned.carriers;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import lib.tuned.Nullable;

/**
 * Starts {@link Agent} from {@code -javaagent}. It is a class apart, as a modular program may lack
 * {@link Instrumentation}.
 *
 * <p>Any such agent makes the JVM report each switch of virtual threads to debuggers, which nearly
 * doubles its cost. {@code -XX:-DoJVMTIVirtualThreadTransitions} is no remedy: on JDK 25, contended
 * monitors then deadlock.
 */
public final class JavaAgent {
  private JavaAgent() {}

  /** The JVM calls it. */
  public static void premain(@Nullable String unused, Instrumentation jvm)
      throws IOException, URISyntaxException {
    if (JavaAgent.class.getClassLoader() != null) {
      // The manifest puts the jar on the boot class path by name, and it has been renamed.
      var jar = JavaAgent.class.getProtectionDomain().getCodeSource().getLocation();
      jvm.appendToBootstrapClassLoaderSearch(new JarFile(new File(jar.toURI())));
    }
    Set<Module> agent = Set.of(Agent.class.getModule());
    Map<String, Set<Module>> exports =
        Map.of("jdk.internal.access", agent, "jdk.internal.misc", agent, "jdk.internal.vm", agent);
    jvm.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
    Agent.start();
  }
}
