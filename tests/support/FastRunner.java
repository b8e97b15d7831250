package tests.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.runner.build.Built;
import lib.runner.catalog.Program;
import lib.runner.host.Scratch;
import org.apache.commons.io.FileUtils;

/**
 * The command that starts {@code run.java} without JBang, and with its classes from an AOT cache.
 * The tests start it some eighty times, and start-up is most of what a tiny run costs.
 */
public final class FastRunner {
  private static final List<String> COMMAND = List.copyOf(prepare());

  private FastRunner() {}

  public static List<String> command() {
    return COMMAND;
  }

  private static List<String> prepare() {
    try {
      Program script =
          new Program.Script(Sandbox.ROOT.resolve("run.java"), List.of(), Optional.empty());
      Built built = Plans.BENCH.build(List.of(script)).get(script);
      Path folder = Plans.BENCH.home().cache().resolve("aot").resolve(built.from().key());
      if (!Files.isDirectory(folder)) {
        train(built, folder);
      }
      return command(built, "-XX:AOTCache=" + folder.resolve("run.aot"));
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  private static void train(Built built, Path folder) throws Exception {
    try (Scratch scratch = Scratch.in(Plans.BENCH.home())) {
      List<String> command = command(built, "-XX:AOTCacheOutput=run.aot");
      command.addAll(List.of("--workloads", "spsc", "--impls", "virtual", "--out", "r"));
      Invocation.Ended ended = new Sandbox(scratch.path()).start(command).await();
      if (ended.status() != 0) {
        throw new AssertionError(ended);
      }
      // Each edit of the runner would otherwise leave tens of megabytes behind.
      FileUtils.deleteDirectory(folder.getParent().toFile());
      scratch.publishAs(folder);
    }
  }

  private static List<String> command(Built built, String cacheOption) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    // A JVM that cannot use the cache runs without it, and would say so amid the runner's output.
    List<String> command = new ArrayList<>(List.of(java, cacheOption, "-Xlog:disable"));
    command.addAll(built.jvmOptions());
    command.addAll(built.command());
    return command;
  }
}
