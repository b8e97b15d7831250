package lib.runner.host;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** What a helper program, such as a compiler, returned and printed. */
public record Tool(int status, String out, String err) {
  /** How long a compiler gets to remove its own temporary files. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private static boolean ending;

  /** Starts a helper, unless {@link #endAll} has been called. */
  public static synchronized Process start(ProcessBuilder builder) throws IOException {
    if (ending) {
      throw new InterruptedIOException("the runner is exiting");
    }
    return builder.start();
  }

  /** Ends every process below this one, with any that they start meanwhile. */
  public static synchronized void endAll() {
    ending = true;
    Set<ProcessHandle> left = new HashSet<>(ProcessHandle.current().descendants().toList());
    left.forEach(ProcessHandle::destroy);
    long start = System.nanoTime();
    // A zombie that nobody reaps stays alive forever, so the loop needs a time limit.
    while (!left.isEmpty() && System.nanoTime() - start < 2 * GRACE.toNanos()) {
      left.addAll(left.stream().flatMap(ProcessHandle::descendants).toList());
      if (System.nanoTime() - start > GRACE.toNanos()) {
        left.forEach(ProcessHandle::destroyForcibly);
      }
      LockSupport.parkNanos(GRACE.toNanos() / 50);
      left.removeIf(process -> !process.isAlive());
    }
  }

  /** Runs it to its end. Any Java tool that it starts is this JDK's. */
  public static Tool run(Path folder, List<String> command) throws IOException {
    return run(folder, command, Map.of());
  }

  public static Tool run(Path folder, List<String> command, Map<String, String> variables)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(variables);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = start(builder);
    process.getOutputStream().close();
    FutureTask<String> err = new FutureTask<>(() -> text(process.getErrorStream()));
    Thread.ofPlatform().daemon().start(err);
    try {
      String out = text(process.getInputStream());
      return new Tool(process.waitFor(), out, err.get());
    } catch (ExecutionException e) {
      throw new IOException(e);
    } catch (InterruptedException e) {
      throw new InterruptedIOException(command.getFirst() + " was interrupted");
    }
  }

  /** The executable that a shell in this folder would run for the word. */
  public static Optional<Path> find(String word, Path folder) {
    String path = word.contains("/") ? "" : System.getenv().getOrDefault("PATH", "");
    return Stream.of(path.split(File.pathSeparator, -1))
        .map(entry -> folder.resolve(entry).resolve(word))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private static String text(InputStream stream) throws IOException {
    return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
  }
}
