package lib.flame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lib.runner.launch.Extras;
import one.convert.Arguments;
import one.convert.JfrToFlame;
import org.apache.commons.io.IOUtils;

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
    if (flightRecorder) {
      options.add("-XX:FlightRecorderOptions:stackdepth=512");
      options.add(
          "-XX:StartFlightRecording:settings=none,+jdk.ExecutionSample#enabled=true,"
              + "+jdk.ExecutionSample#period=1ms,filename="
              + recording);
    } else {
      Path agent = Files.write(folder.resolve("agent.so"), IOUtils.resourceToByteArray(library()));
      options.add(
          "-agentpath:%s=start,%s,jfr,file=%s".formatted(agent, event.agentOptions, recording));
    }
    return new Extras(List.of(), options, List.of());
  }

  @Override
  public Stacks read(Path folder, Window window) throws IOException {
    Arguments arguments = new Arguments("--dot", "--norm", "--output", "collapsed");
    // The converter's CPU filter knows async-profiler's samples only, and would drop the JDK's.
    arguments.cpu = event == Event.CPU && !flightRecorder;
    arguments.wall = event == Event.WALL;
    arguments.alloc = event == Event.ALLOC;
    arguments.lock = event == Event.LOCK;
    arguments.total = arguments.alloc || arguments.lock;
    arguments.from = window.fromMs();
    arguments.to = window.toMs();
    Path collapsed = folder.resolve("profile.collapsed");
    JfrToFlame.convert(folder.resolve(RECORDING).toString(), collapsed.toString(), arguments);
    return Stacks.parse(Files.readAllLines(collapsed));
  }

  /** The native library inside async-profiler's jar. */
  private static String library() {
    String linux = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    return "/" + (mac ? "macos" : linux) + "/libasyncProfiler.so";
  }
}
