package lib.runner.build;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A {@link ResidentKotlinc} for each version of Kotlin, started on first use. They are processes of
 * their own so that nothing of them is left while runs are measured.
 */
final class KotlinCompilers implements AutoCloseable {
  private static final String ARTIFACT = "org.jetbrains.kotlin:kotlin-compiler-embeddable:";

  private final Map<String, Process> running = new HashMap<>();

  /** Compiles, or throws a Failure with the compiler's message. */
  synchronized void compile(String version, List<String> arguments, Jbang jbang)
      throws IOException {
    Process compiler = running.get(version);
    if (compiler == null || !compiler.isAlive()) {
      compiler = start(jbang.classPathOf(ARTIFACT + version), jbang.home().root());
      running.put(version, compiler);
    }
    BufferedWriter requests = compiler.outputWriter(StandardCharsets.UTF_8);
    requests.write(String.join(ResidentKotlinc.SEPARATOR, arguments) + "\n");
    requests.flush();

    BufferedReader replies = compiler.inputReader(StandardCharsets.UTF_8);
    StringBuilder messages = new StringBuilder();
    String line = replies.readLine();
    while (line != null && !line.startsWith(ResidentKotlinc.VERDICT)) {
      messages.append(line).append('\n');
      line = replies.readLine();
    }
    if (!ResidentKotlinc.SUCCESS.equals(line)) {
      throw jbang.doesNotBuild(line == null ? messages + "the compiler died" : messages.toString());
    }
  }

  @Override
  public synchronized void close() {
    running.values().forEach(compiler -> compiler.destroyForcibly().onExit().join());
  }

  /** The compiler names files relative to the folder that it is started in. */
  private static Process start(String classPath, Path folder) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            classPath + File.pathSeparator + System.getProperty("java.class.path"),
            ResidentKotlinc.class.getName())
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .start();
  }
}
