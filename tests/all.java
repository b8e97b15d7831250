//JAVA 25+
//DEPS org.junit.jupiter:junit-jupiter:6.1.3
//DEPS org.junit.platform:junit-platform-launcher:6.1.3
//DEPS net.jqwik:jqwik:1.9.3
//DEPS org.assertj:assertj-core:3.27.7
//SOURCES */*.java ../lib/*/*.java
//COMPILE_OPTIONS -J-XX:TieredStopAtLevel=1
//FILES junit-platform.properties
//RUNTIME_OPTIONS --sun-misc-unsafe-memory-access=allow
//MAIN all

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.PackageNameFilter;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import tests.support.FastTests;
import tests.support.Release;
import tests.support.SharedBuilds;
import tests.support.Slow;

/**
 * Runs the tests but those marked {@link Release}, which {@code --release} adds. With {@code
 * --fast} it leaves out those marked {@link Slow} too, and builds nothing. A word such as {@code
 * Plan} picks classes by name, whatever their marks. A test skips if its toolchain is missing;
 * where {@code CI} is set, that is a failure.
 */
class all {
  private static final int STACK_LINES = 12;
  private static final Logger JQWIK_LOG = Logger.getLogger("net.jqwik");

  public static void main(String[] args) throws IOException {
    Locale.setDefault(Locale.ROOT);
    JQWIK_LOG.setLevel(Level.WARNING);
    List<String> names = new ArrayList<>(List.of(args));
    boolean fast = names.removeIf("--fast"::equals);
    boolean release = names.removeIf("--release"::equals);
    if (names.stream().anyMatch(name -> name.startsWith("-"))) {
      System.err.println(
          "usage: ./jbang tests/all.java [--fast | --release] [CLASS_NAME_PATTERN...]");
      System.exit(2);
    }
    // Tests can run side by side only once the shared builds are made, which takes time.
    boolean sideBySide = names.isEmpty();
    String pattern = String.join("|", names);
    var request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectPackage("tests"))
            .filters(ClassNameFilter.includeClassNamePatterns("(?=.*Test$).*(" + pattern + ").*"))
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "" + sideBySide);
    if (!names.contains("TimedTest")) {
      request.filters(PackageNameFilter.excludePackageNames("tests.validation"));
    }
    if (fast) {
      FastTests.begin();
      request.filters(TagFilter.excludeTags(Slow.TAG));
    } else if (sideBySide) {
      SharedBuilds.make(release);
      if (!release) {
        request.filters(TagFilter.excludeTags(Release.TAG));
      }
    }
    System.exit(run(request.build()) ? 0 : 1);
  }

  /** Returns whether all is well. */
  private static boolean run(LauncherDiscoveryRequest request) {
    var listener = new SummaryGeneratingListener();
    var out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    // Tests provoke errors and failed gates, whose messages would make a good run look bad.
    var printed = new ByteArrayOutputStream();
    PrintStream terminal = System.err;
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    System.setErr(System.out);
    try {
      LauncherFactory.create().execute(request, listener, new Progress(terminal));
    } finally {
      System.setErr(terminal);
    }

    TestExecutionSummary summary = listener.getSummary();
    long passed = summary.getTestsSucceededCount();
    long failed = summary.getTotalFailureCount();
    if (failed > 0) {
      out.print(printed.toString(StandardCharsets.UTF_8));
      summary.printFailuresTo(out, STACK_LINES);
    }
    long skipped =
        summary.getTestsSkippedCount()
            + summary.getTestsAbortedCount()
            + summary.getContainersAbortedCount();
    out.println(
        passed
            + " passed, "
            + failed
            + " failed"
            + (skipped > 0 ? ", " + skipped + " skipped" : ""));
    boolean forbiddenSkip = skipped > 0 && System.getenv("CI") != null;
    return failed == 0 && passed > 0 && !forbiddenSkip;
  }

  /** A line for each class, and one for each test that did not pass. */
  private static final class Progress implements TestExecutionListener {
    private final Map<TestIdentifier, Long> started = new ConcurrentHashMap<>();
    private final PrintStream terminal;

    Progress(PrintStream terminal) {
      this.terminal = terminal;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
      if (isClass(test)) {
        started.put(test, System.nanoTime());
      }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
      result.getThrowable().ifPresent(cause -> terminal.println(lineOn(test, result, cause)));
      if (isClass(test)) {
        double seconds = (System.nanoTime() - started.get(test)) / 1e9;
        terminal.printf("%6.1f s  %s%n", seconds, test.getDisplayName());
      }
    }

    /** A failure's cause comes at the end. A skip's says what to install, and comes only here. */
    private static String lineOn(TestIdentifier test, TestExecutionResult result, Throwable cause) {
      return result.getStatus() == TestExecutionResult.Status.FAILED
          ? "  FAILED " + test.getDisplayName()
          : "  SKIPPED " + test.getDisplayName() + ": " + cause.getMessage();
    }

    private static boolean isClass(TestIdentifier test) {
      return test.getSource().filter(ClassSource.class::isInstance).isPresent();
    }
  }
}
