package lib.runner.launch;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;
import lib.harness.LockWatch;
import lib.results.Cell;
import lib.results.Wait;
import lib.runner.build.store.Scratch;
import lib.runner.plan.Trial;
import org.apache.commons.lang3.ObjectUtils;

/** Makes a run under the JDK's flight recorder, to see where threads are pinned or locked out. */
public record WaitRecorder(Launcher launcher) {
  private static final String PINNED = "jdk.VirtualThreadPinned";
  private static final String MONITOR = "jdk.JavaMonitorEnter";
  private static final String PARK = "jdk.ThreadPark";

  /** Longer only makes the recording larger. */
  private static final int MOST_MEASURE_MS = 500;

  /** One of each kind, or none if the run or its recording fails: the samples stand without it. */
  public List<Wait> waitsOf(Trial trial) throws InterruptedException {
    try (Scratch scratch = Scratch.in(launcher.home())) {
      Path recording = scratch.path().resolve("waits.jfr");
      List<String> options =
          List.of(optionFor(recording), LockWatch.EXPORT, "-D" + LockWatch.PROPERTY + "=true");
      Extras extras = new Extras(List.of(), options, List.of());
      Trial brief =
          trial.paced(trial.pace().timedFor(Math.min(trial.pace().measureMs(), MOST_MEASURE_MS)));
      long[] timedMs = launcher.launch(brief, extras).reading().timedMs();
      return timedMs == null
          ? List.of()
          : read(
              recording,
              trial.cell(),
              Instant.ofEpochMilli(timedMs[0]),
              Instant.ofEpochMilli(timedMs[1] + 1));
    } catch (NoSample | IOException e) {
      System.err.println("note: the waits of " + trial.label() + " could not be recorded");
      return List.of();
    }
  }

  private static String optionFor(Path recording) {
    return Stream.of(PINNED, MONITOR, PARK)
        .flatMap(
            event ->
                Stream.of("enabled=true", "stackTrace=true", "threshold=5us")
                    .map(setting -> "+" + event + "#" + setting))
        .collect(joining(",", "-XX:StartFlightRecording:settings=none,", ",filename=" + recording));
  }

  private static List<Wait> read(Path recording, Cell cell, Instant from, Instant to)
      throws IOException {
    Map<Wait.Kind, Map<String, Long>> nanos = new EnumMap<>(Wait.Kind.class);
    try (RecordingFile events = new RecordingFile(recording)) {
      while (events.hasMoreEvents()) {
        RecordedEvent event = events.readEvent();
        Instant began =
            isSeen(event)
                ? event.getEndTime().minusNanos(event.getLong("nanos"))
                : event.getStartTime();
        Duration timed =
            Duration.between(ObjectUtils.max(from, began), ObjectUtils.min(to, event.getEndTime()));
        kindOf(event)
            .filter(_ -> timed.isPositive())
            .map(kind -> nanos.computeIfAbsent(kind, _ -> new HashMap<>()))
            .ifPresent(byFrame -> byFrame.merge(frameOf(event), timed.toNanos(), Long::sum));
      }
    }
    double window = (double) Duration.between(from, to).toNanos();
    return Stream.of(Wait.Kind.values())
        .map(kind -> sum(cell, kind, nanos.getOrDefault(kind, Map.of()), window))
        .toList();
  }

  private static Wait sum(Cell cell, Wait.Kind kind, Map<String, Long> byFrame, double window) {
    long all = byFrame.values().stream().mapToLong(Long::longValue).sum();
    String longest =
        byFrame.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse("");
    return new Wait(cell, kind, (double) all / window, longest);
  }

  private static boolean isSeen(RecordedEvent event) {
    return event.getEventType().getName().equals(LockWatch.EVENT);
  }

  /** The JDK's own events miss most virtual threads' waits for a lock, so none of those counts. */
  private static Optional<Wait.Kind> kindOf(RecordedEvent event) {
    boolean onPlatform = event.getThread() != null && !event.getThread().isVirtual();
    return switch (event.getEventType().getName()) {
      case PINNED -> Optional.of(Wait.Kind.PINNED);
      case LockWatch.EVENT -> Optional.of(Wait.Kind.LOCK);
      case MONITOR -> Optional.of(Wait.Kind.LOCK).filter(_ -> onPlatform);
      case PARK ->
          Optional.ofNullable(event.getClass("parkedClass"))
              .map(RecordedClass::getName)
              .filter(blocker -> onPlatform && blocker.matches(LockWatch.LOCKS))
              .map(_ -> Wait.Kind.LOCK);
      default -> Optional.empty();
    };
  }

  private static String frameOf(RecordedEvent event) {
    if (isSeen(event)) {
      return event.getString("frame");
    }
    return Stream.ofNullable(event.getStackTrace())
        .flatMap(stack -> stack.getFrames().stream())
        .filter(frame -> !frame.getMethod().getType().getName().matches(LockWatch.OF_THE_JDK))
        .findFirst()
        .map(WaitRecorder::nameOf)
        .orElse("");
  }

  private static String nameOf(RecordedFrame frame) {
    RecordedMethod method = frame.getMethod();
    return LockWatch.nameOf(method.getType().getName(), method.getName(), frame.getLineNumber());
  }
}
