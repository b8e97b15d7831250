package lib.flame;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.runner.host.Tool;
import lib.runner.launch.Extras;

/** Linux's perf, for the native peers. It walks frame pointers. */
public final class Perf implements Profiler {
  private static final String RECORDING = "perf.data";

  /** Where the kernel's half of a 64-bit address space begins. */
  private static final String KERNEL_ADDRESS = "ffff[0-9a-f]{12}";

  /** What the user must do if perf cannot record here. It tries a recording in the folder. */
  Optional<String> remedy(Path folder) throws IOException {
    if (Tool.find("perf", folder).isEmpty() || Tool.find("c++filt", folder).isEmpty()) {
      return Optional.of("install perf and c++filt (Debian: linux-perf and binutils)");
    }
    List<String> trial = new ArrayList<>(recordInto(folder).wrapper());
    trial.add("true");
    return Tool.run(folder, trial).status() == 0
        ? Optional.empty()
        : Optional.of(
            "perf may not record; run: sudo sysctl kernel.perf_event_paranoid=1,"
                + " and in a container allow perf_event_open");
  }

  @Override
  public Extras recordInto(Path folder) {
    // cpu-clock is a software event: only those can use the real-time clock, and it works in any
    // VM.
    List<String> record =
        List.of(
            "perf",
            "record",
            "--quiet",
            "--no-buildid",
            "--no-bpf-event",
            "--event=cpu-clock",
            "--clockid=realtime",
            "--freq=2000",
            "--call-graph=fp",
            "--output=" + folder.resolve(RECORDING),
            "--");
    return new Extras(record, List.of(), List.of());
  }

  @Override
  public Stacks read(Path folder, TimedSpans timed) throws IOException {
    String fields = "--fields=time,ip,sym";
    String script =
        output(folder, "perf", "script", "--input=" + RECORDING, "--no-inline", "--ns", fields);
    // perf does not demangle Rust's newer names, so c++filt does.
    Files.writeString(folder.resolve("samples"), script);
    return parse(output(folder, "bash", "-c", "c++filt --no-verbose --no-params <samples"), timed);
  }

  /** A sample is a line with its time in seconds, then an address and a name for each frame. */
  public static Stacks parse(String script, TimedSpans timed) {
    Stacks stacks = new Stacks();
    for (String sample : script.split("\n\n", -1)) {
      List<String> lines = sample.strip().lines().map(String::strip).toList();
      if (lines.size() > 1) {
        BigDecimal seconds = new BigDecimal(lines.getFirst().replace(":", ""));
        if (timed.holds(seconds.movePointRight(9).longValue())) {
          stacks.add(lines.stream().skip(1).map(Perf::frame).toList().reversed());
        }
      }
    }
    return stacks;
  }

  private static String frame(String line) {
    String[] addressAndName = line.split(" ", 2);
    String name = addressAndName.length == 2 ? addressAndName[1] : "[unknown]";
    return name + (addressAndName[0].matches(KERNEL_ADDRESS) ? "_[k]" : "");
  }

  private static String output(Path folder, String... command) throws IOException {
    Tool tool = Tool.run(folder, List.of(command));
    if (tool.status() != 0) {
      throw new IOException(command[0] + " failed: " + tool.err().strip());
    }
    return tool.out();
  }
}
