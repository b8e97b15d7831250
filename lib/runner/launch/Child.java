//FILES lib/runner/launch/supervise.sh=supervise.sh

package lib.runner.launch;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * One measured process, from its start until nothing of it is left. All that time, the runner's
 * threads are blocked on pipes, but for a look at the clock.
 */
public final class Child implements AutoCloseable {
  /** Far above a collector's log. A program that prints more is timing its output. */
  static final int MOST_OUTPUT_BYTES = 16 << 20;

  /** How long the pipes and the supervisor get to close once the program is killed. */
  private static final Duration CLEAN_UP = Duration.ofSeconds(10);

  /** A signal meant for the whole terminal may reach the child a moment before the runner. */
  private static final Duration SIGNAL_SKEW = Duration.ofMillis(300);

  /** How often the clock is read. Up to this much of a suspension counts as the program's time. */
  private static final Duration TICK = Duration.ofMillis(250);

  /** A tick that is this late means that the runner was suspended. */
  private static final Duration SUSPENSION = Duration.ofSeconds(2);

  private final String mark = UUID.randomUUID().toString();
  private final Duration timeout;
  private final Process supervisor;
  private final Thread listener;

  /** Empty when the program has given up its turn and is stopped. */
  private final BlockingQueue<Optional<Ending>> events = new LinkedBlockingQueue<>();

  private volatile String output = "";
  private long runningSince = System.nanoTime();
  private Duration ran = Duration.ZERO;
  private Duration overslept = Duration.ZERO;
  private boolean suspended;
  private Optional<Ending> ending = Optional.empty();
  private int strays;
  private boolean closed;

  /** Why waiting stopped. */
  public sealed interface Ending {
    /** A status above 128 is a signal's number plus 128. */
    record Exited(int status) implements Ending {}

    record TimedOut(Duration limit) implements Ending {}

    record Flooded() implements Ending {}
  }

  /** How it ended, what it printed, and how many processes outlived it and had to be killed. */
  public record Remains(Ending ending, String output, int strays) {}

  /** Starts the command. {@code timeout} is for the time that it runs, and not while stopped. */
  Child(List<String> command, Path folder, Map<String, String> variables, Duration timeout)
      throws IOException {
    this.timeout = timeout;
    String script =
        IOUtils.resourceToString("/lib/runner/launch/supervise.sh", StandardCharsets.UTF_8);
    List<String> supervised = new ArrayList<>(List.of("bash", "-c", script, "supervise", mark));
    supervised.addAll(command);
    ProcessBuilder builder = new ProcessBuilder(supervised).directory(folder.toFile());
    Environment.clean(builder.environment());
    builder.environment().putAll(variables);
    supervisor = builder.start();
    listener = Thread.ofPlatform().daemon().start(() -> listen(supervisor.getErrorStream()));
    Thread.ofPlatform().daemon().start(this::followSupervisor);
  }

  /** Runs the command to its end. If this thread is interrupted, the command is killed. */
  public static Remains run(List<String> command, Path folder, Duration timeout)
      throws IOException, InterruptedException {
    try (Child child = new Child(command, folder, Map.of(), timeout)) {
      child.awaitStop();
      return child.remains();
    }
  }

  /** Waits until it gives up its turn. False if it has ended instead, and nothing of it is left. */
  boolean awaitStop() throws IOException, InterruptedException {
    Optional<Ending> event = nextEventInATick();
    while (event == null && ran.compareTo(timeout) < 0) {
      event = nextEventInATick();
    }
    ending =
        event == null || (event.isEmpty() && ran.compareTo(timeout) > 0)
            ? Optional.of(new Ending.TimedOut(timeout))
            : event;
    if (ending.isEmpty()) {
      return true;
    }
    if (ending.get() instanceof Ending.Exited exited && exited.status() > 128) {
      Thread.sleep(SIGNAL_SKEW);
    }
    close();
    supervisor.waitFor(CLEAN_UP.toMillis(), TimeUnit.MILLISECONDS);
    listener.join(CLEAN_UP);
    return false;
  }

  /** Ctrl-Z makes the tick late. nanoTime pauses during suspend, so check the wall clock too. */
  @SuppressWarnings("NullableOptional") // Null is no event, as from the queue.
  private @Nullable Optional<Ending> nextEventInATick() throws InterruptedException {
    Instant began = Instant.now();
    Optional<Ending> event =
        events.poll(Math.min(TICK.toNanos(), timeout.minus(ran).toNanos()), TimeUnit.NANOSECONDS);
    Duration step = Duration.ofNanos(System.nanoTime() - runningSince);
    runningSince += step.toNanos();
    Duration late = ObjectUtils.max(Duration.ZERO, step.minus(TICK));
    ran = ran.plus(step).minus(late);
    overslept = overslept.plus(late);
    suspended |=
        ObjectUtils.max(late, Duration.between(began, Instant.now())).compareTo(SUSPENSION) > 0;
    return event;
  }

  /** Whether the runner or the machine stood still while it ran. */
  boolean wasSuspended() {
    return suspended;
  }

  /** For how long the runner stood still while it ran. */
  Duration overslept() {
    return overslept;
  }

  /** Sends a stopped program a line, and lets it go on. */
  void resume(String line) {
    runningSince = System.nanoTime();
    try {
      supervisor.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
      supervisor.getOutputStream().flush();
    } catch (IOException supervisorIsGone) {
      events.add(Optional.of(new Ending.Exited(-1)));
    }
  }

  /** How long it has run, without the time that it was stopped. */
  Duration ran() {
    return ran;
  }

  /** Once it has ended. */
  Remains remains() {
    return new Remains(ending.orElseThrow(), output, strays);
  }

  /** Kills whatever is left of it. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      strays = killMarked();
      IOUtils.closeQuietly(supervisor.getOutputStream());
    }
  }

  private void followSupervisor() {
    try {
      BufferedReader lines = supervisor.inputReader(StandardCharsets.UTF_8);
      String line = lines.readLine();
      for (; "stopped".equals(line); line = lines.readLine()) {
        events.add(Optional.empty());
      }
      int status = line == null ? supervisor.waitFor() : Integer.parseInt(line);
      events.add(Optional.of(new Ending.Exited(status)));
    } catch (IOException | InterruptedException e) {
      events.add(Optional.of(new Ending.Exited(-1)));
    }
  }

  private void listen(InputStream stream) {
    try {
      byte[] bytes = stream.readNBytes(MOST_OUTPUT_BYTES + 1);
      output = new String(bytes, StandardCharsets.UTF_8);
      if (bytes.length > MOST_OUTPUT_BYTES) {
        events.add(Optional.of(new Ending.Flooded()));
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

  /** The program, and every process that it has started. */
  List<ProcessHandle> marked() {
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
