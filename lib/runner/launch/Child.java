//FILES lib/runner/launch/supervise.sh=supervise.sh

package lib.runner.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;

/**
 * One measured process, from its start until nothing of it is left. All that time, the runner's
 * threads are blocked on pipes.
 */
public final class Child {
  /** Far above a collector's log. A program that prints more is timing its output. */
  static final int MOST_OUTPUT_BYTES = 16 << 20;

  /** How long the pipes and the supervisor get to close once the program is killed. */
  private static final Duration CLEAN_UP = Duration.ofSeconds(10);

  /** A signal meant for the whole terminal may reach the child a moment before the runner. */
  private static final Duration SIGNAL_SKEW = Duration.ofMillis(300);

  private final String mark = UUID.randomUUID().toString();
  private final BlockingQueue<Ending> firstEnding = new ArrayBlockingQueue<>(1);
  private volatile String output = "";

  /** Why waiting stopped. */
  public sealed interface Ending {
    /** A status above 128 is a signal's number plus 128. */
    record Exited(int status) implements Ending {}

    record TimedOut(Duration limit) implements Ending {}

    record Flooded() implements Ending {}
  }

  /** How it ended, what it printed, and how many processes outlived it and had to be killed. */
  public record Remains(Ending ending, String output, int strays) {}

  private Child() {}

  /** Runs the command to its end. If this thread is interrupted, the command is killed. */
  public static Remains run(List<String> command, Path folder, Duration timeout)
      throws IOException, InterruptedException {
    return new Child().supervise(command, folder, timeout);
  }

  private Remains supervise(List<String> command, Path folder, Duration timeout)
      throws IOException, InterruptedException {
    String script =
        IOUtils.resourceToString("/lib/runner/launch/supervise.sh", StandardCharsets.UTF_8);
    List<String> supervised = new ArrayList<>(List.of("bash", "-c", script, "supervise", mark));
    supervised.addAll(command);
    ProcessBuilder builder = new ProcessBuilder(supervised).directory(folder.toFile());
    Environment.clean(builder.environment());
    Process supervisor = builder.start();
    Thread listener = Thread.ofPlatform().daemon().start(() -> listen(supervisor.getErrorStream()));
    Thread.ofPlatform().daemon().start(() -> awaitStatus(supervisor));

    Ending ending;
    int strays;
    try {
      Ending first = firstEnding.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
      ending = first == null ? new Ending.TimedOut(timeout) : first;
      if (ending instanceof Ending.Exited exited && exited.status() > 128) {
        Thread.sleep(SIGNAL_SKEW);
      }
    } finally {
      strays = killMarked();
      supervisor.getOutputStream().close();
    }
    supervisor.waitFor(CLEAN_UP.toMillis(), TimeUnit.MILLISECONDS);
    listener.join(CLEAN_UP);
    return new Remains(ending, output, strays);
  }

  private void awaitStatus(Process supervisor) {
    try {
      String status = supervisor.inputReader(StandardCharsets.UTF_8).readLine();
      int code = status == null ? supervisor.waitFor() : Integer.parseInt(status);
      firstEnding.offer(new Ending.Exited(code));
    } catch (IOException | InterruptedException e) {
      firstEnding.offer(new Ending.Exited(-1));
    }
  }

  private void listen(InputStream stream) {
    try {
      byte[] bytes = stream.readNBytes(MOST_OUTPUT_BYTES + 1);
      output = new String(bytes, StandardCharsets.UTF_8);
      if (bytes.length > MOST_OUTPUT_BYTES) {
        firstEnding.offer(new Ending.Flooded());
      }
    } catch (IOException closedWithTheSupervisor) {
      output = "";
    }
  }

  /**
   * Kills every process that inherited this run's mark, which finds those that left the process
   * group too. Where there is no {@code /proc}, the supervisor's kill of the group must do.
   */
  private int killMarked() {
    List<ProcessHandle> marked = marked();
    int count = marked.size();
    long deadline = System.nanoTime() + CLEAN_UP.toNanos();
    while (!marked.isEmpty() && System.nanoTime() - deadline < 0) {
      marked.forEach(ProcessHandle::destroyForcibly);
      marked = marked();
    }
    return count;
  }

  private List<ProcessHandle> marked() {
    return ProcessHandle.allProcesses().filter(this::isMarked).toList();
  }

  private boolean isMarked(ProcessHandle process) {
    try {
      Path environment = Path.of("/proc", Long.toString(process.pid()), "environ");
      return Files.readString(environment, StandardCharsets.ISO_8859_1)
          .contains("HANDOFF_RUN=" + mark);
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }
}
