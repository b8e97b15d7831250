package tests.support;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.runner.build.Built;
import lib.runner.build.store.Scratch;
import lib.runner.catalog.Program;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;

/**
 * Starts the three commands without JBang, and with their classes from an AOT cache. The tests
 * start them some hundred times, and start-up is most of what a tiny run costs.
 */
public final class FastRunner {
  public static final List<String> SCRIPTS = List.of("run.java", "report.java", "flamegraph.java");

  private static final Map<String, List<String>> COMMANDS = new HashMap<>();

  private FastRunner() {}

  /** What starts one of the {@link #SCRIPTS}. */
  public static synchronized List<String> command(String script) {
    FastTests.refuse(script);
    return COMMANDS.computeIfAbsent(script, FastRunner::prepare);
  }

  private static List<String> prepare(String script) {
    try {
      Built runner = build("run.java");
      Path ofCheckout =
          Plans.BENCH.home().cache().resolve("tests/" + DigestUtils.sha1Hex("" + Sandbox.ROOT));
      Path folder = ofCheckout.resolve(runner.from().key());
      if (!Files.isDirectory(folder)) {
        // Each edit of the runner would otherwise leave tens of megabytes behind.
        FileUtils.deleteDirectory(ofCheckout.toFile());
        train(runner, folder);
      }
      String cache = "-XX:AOTCache=" + folder.resolve("run.aot");
      return List.copyOf(command(runner, build(script), cache));
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  static Built build(String name) throws IOException {
    Program script = new Program.Script(Sandbox.ROOT.resolve(name), List.of());
    return Plans.BENCH.build(List.of(script)).get(script);
  }

  private static void train(Built runner, Path folder) throws Exception {
    try (Scratch scratch = Scratch.in(Plans.BENCH.home())) {
      List<String> command = command(runner, runner, "-XX:AOTCacheOutput=run.aot");
      command.addAll(
          List.of("--profile", "smoke", "--workloads", "spsc", "--impls", "virtual", "--out", "r"));
      Invocation.Ended ended = new Sandbox(scratch.path()).start(command).await();
      if (ended.status() != 0) {
        throw new AssertionError(ended);
      }
      scratch.publishAs(folder);
    }
  }

  /** A cache serves any class path that begins as its own did, so one is enough for all three. */
  private static List<String> command(Built runner, Built script, String cacheOption)
      throws IOException {
    String java = FastJdk.home().resolve("bin/java").toString();
    // A JVM that cannot use the cache runs without it, and would say so amid the runner's output.
    List<String> command = new ArrayList<>(List.of(java, cacheOption, "-Xlog:disable"));
    command.addAll(script.jvmOptions());
    String classPath =
        Stream.of(runner, script)
            .flatMap(built -> Stream.of(built.command().get(1).split(File.pathSeparator)))
            .distinct()
            .collect(Collectors.joining(File.pathSeparator));
    command.addAll(List.of("-cp", classPath, script.command().getLast()));
    return command;
  }
}
