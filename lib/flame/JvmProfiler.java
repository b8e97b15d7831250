package lib.flame;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lib.runner.launch.Extras;
import one.convert.Arguments;
import one.convert.JfrToFlame;
import one.jfr.JfrReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * async-profiler, or the JDK's flight recorder. The first sees native and kernel frames too, but
 * cuts a virtual thread's stack where it last yielded; the second keeps that stack whole.
 */
record JvmProfiler(Event event, boolean flightRecorder) implements Profiler {
  private static final String RECORDING = "profile.jfr";

  @Override
  public Extras recordInto(Path folder) throws IOException {
    // Without these, samples of inlined code are put down to the nearest safepoint.
    List<String> options =
        new ArrayList<>(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints"));
    Path recording = folder.resolve(RECORDING);
    // Neither profiler may use the CPU's time-stamp counter: its rate is too imprecise to match
    // samples to a short pass.
    if (flightRecorder) {
      options.addAll(
          List.of("-XX:+UnlockExperimentalVMOptions", "-XX:-UseFastUnorderedTimeStamps"));
      options.add("-XX:FlightRecorderOptions:stackdepth=512");
      options.add(
          "-XX:StartFlightRecording:settings=none,+jdk.ExecutionSample#enabled=true,"
              + "+jdk.ExecutionSample#period=1ms,filename="
              + recording);
    } else {
      Path agent = Files.write(folder.resolve("agent.so"), IOUtils.resourceToByteArray(library()));
      options.add(
          "-agentpath:%s=start,%s,clock=monotonic,jfr,file=%s"
              .formatted(agent, event.agentOptions, recording));
    }
    return new Extras(List.of(), options, List.of());
  }

  @Override
  public Stacks read(Path folder, TimedSpans timed) throws IOException {
    Arguments arguments = new Arguments("--dot", "--norm", "--output", "collapsed");
    // The converter's CPU filter knows async-profiler's samples only, and would drop the JDK's.
    arguments.cpu = event == Event.CPU && !flightRecorder;
    arguments.wall = event == Event.WALL;
    arguments.alloc = event == Event.ALLOC;
    arguments.lock = event == Event.LOCK;
    arguments.total = arguments.alloc || arguments.lock;
    var collapsed = new ByteArrayOutputStream();
    try (JfrReader samples = new Within(timed, folder.resolve(RECORDING))) {
      JfrToFlame converter = new JfrToFlame(samples, arguments);
      converter.convert();
      converter.dump(collapsed);
    }
    return Stacks.parse(collapsed.toString(StandardCharsets.UTF_8).lines().toList());
  }

  /** Reads a recording, skipping the events outside the timed spans. */
  private static final class Within extends JfrReader {
    private final TimedSpans timed;

    Within(TimedSpans timed, Path recording) throws IOException {
      super(recording.toString());
      this.timed = timed;
    }

    @Override
    public <E extends one.jfr.event.Event> @Nullable E readEvent(Class<E> kind) throws IOException {
      E next = super.readEvent(kind);
      while (next != null && !timed.holds(eventTimeToNanos(next.time))) {
        next = super.readEvent(kind);
      }
      return next;
    }
  }

  /** The native library inside async-profiler's jar. */
  private static String library() {
    String linux = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    return "/" + (mac ? "macos" : linux) + "/libasyncProfiler.so";
  }
}
