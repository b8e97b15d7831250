package lib.runner.build.store;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lib.runner.host.Tool;

/**
 * A {@link ResidentCompiler} for Java and one for each version of Kotlin, started on first use.
 * They are processes of their own so that nothing of them is left while runs are measured.
 */
public final class Compilers implements AutoCloseable {
  private static final Set<String> VERDICTS =
      Set.of(ResidentCompiler.SUCCESS, ResidentCompiler.FAILURE);

  /** The compilers that have been started, by command line. */
  private final Map<List<String>, Process> running = new HashMap<>();

  /** Returns the compiler's messages if it fails. */
  public Optional<String> javac(List<String> arguments, Path folder) throws IOException {
    return compile(command(ResidentCompiler.JAVAC, List.of()), arguments, folder);
  }

  /** Runs the Kotlin compiler that is in these jars, and returns its messages if it fails. */
  public Optional<String> kotlinc(List<String> jars, List<String> arguments, Path folder)
      throws IOException {
    return compile(command(ResidentCompiler.KOTLINC, jars), arguments, folder);
  }

  @Override
  public synchronized void close() {
    running.values().forEach(compiler -> compiler.destroyForcibly().onExit().join());
  }

  private Optional<String> compile(List<String> command, List<String> arguments, Path folder)
      throws IOException {
    Process compiler = started(command, folder);
    synchronized (compiler) {
      BufferedWriter requests = compiler.outputWriter(StandardCharsets.UTF_8);
      requests.write(String.join(ResidentCompiler.SEPARATOR, arguments) + "\n");
      requests.flush();

      BufferedReader replies = compiler.inputReader(StandardCharsets.UTF_8);
      StringBuilder messages = new StringBuilder();
      String line = replies.readLine();
      while (line != null && !VERDICTS.contains(line)) {
        messages.append(line).append('\n');
        line = replies.readLine();
      }
      if (ResidentCompiler.SUCCESS.equals(line)) {
        return Optional.empty();
      }
      return Optional.of(messages + (line == null ? "the compiler died" : ""));
    }
  }

  /** Kotlin's compiler names files relative to the folder that it is started in. */
  private synchronized Process started(List<String> command, Path folder) throws IOException {
    Process compiler = running.get(command);
    if (compiler == null || !compiler.isAlive()) {
      compiler =
          Tool.start(
              new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true));
      running.put(command, compiler);
    }
    return compiler;
  }

  private static List<String> command(String compiler, List<String> libraries) {
    List<String> classPath = new ArrayList<>(libraries);
    classPath.add(System.getProperty("java.class.path"));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // Without C2, a compiler is done sooner. The class files are the same.
    command.add("-XX:TieredStopAtLevel=1");
    if (compiler.equals(ResidentCompiler.KOTLINC)) {
      command.add("-XX:+UseSerialGC");
      command.add("--enable-native-access=ALL-UNNAMED");
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath)));
    command.addAll(List.of(ResidentCompiler.class.getName(), compiler));
    return command;
  }
}
