package lib.harness;

import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;

/** Collects a run's result: JSON for the runner, or a few lines for a person. */
final class Outcome {
  private final Request request;
  private final Map<String, Object> fields = new LinkedHashMap<>();
  private final List<String> lines = new ArrayList<>();
  private long timedFromMs;

  Outcome(Request request) {
    this.request = request;
    warmedUp(new long[0]);
  }

  /** Adds a figure that people see as well. */
  void put(String name, Object value) {
    fields.put(name, value);
    show(name, value);
  }

  private void putAll(String field, Map<String, ?> values) {
    if (!values.isEmpty()) {
      fields.put(field, values);
      values.forEach(this::show);
    }
  }

  private void show(String name, Object value) {
    lines.add(name + ": " + (value instanceof String text ? text : Json.of(value)));
  }

  /** Notes that warm-up was at another size than the timed pass. */
  void warmedUpAt(long size) {
    fields.put("warmup_size", size);
  }

  void warmedUp(long[] passNanos) {
    fields.put("warmup_ns", passNanos);
  }

  /** Notes that the timed passes begin. */
  void startTiming(Passes passes) {
    passes.forgetWarmup();
    timedFromMs = System.currentTimeMillis();
  }

  void omit(String field) {
    fields.remove(field);
  }

  void timed(Answer answer, Meter meter, long... passNanos) throws IOException {
    fields.put("timed_ms", new long[] {timedFromMs, System.currentTimeMillis()});

    meter.publishSpans();
    double passes = passNanos.length;
    double userSeconds = meter.cpuSeconds(meter.userMicros) / passes;
    double systemSeconds = meter.cpuSeconds(meter.systemMicros) / passes;
    fields.put("ops", answer.ops());
    fields.put("checksum", new BigInteger(Long.toUnsignedString(answer.checksum())));
    fields.put("pass_ns", passNanos);
    fields.put("cpu_user_s", userSeconds);
    fields.put("cpu_sys_s", systemSeconds);
    fields.put("context_switches", meter.switches / passes);
    fields.put("alloc_bytes", meter.allocatedBytes / passes);
    fields.put("gc_ms", meter.gcMs / passes);

    double nanos = Arrays.stream(passNanos).average().orElseThrow();
    double cores = (userSeconds + systemSeconds) * 1e9 / nanos;
    say("%,.0f operations a second, on %.2f cores", answer.ops() * 1e9 / nanos, cores);
    say("%s, in %.3f ms (mean of %d passes)", answer, nanos / 1e6, passNanos.length);
  }

  void succeed(Job job) {
    fields.put("status", "ok");
    fields.put("family", request.family());
    fields.put("size", job.sizeInForce);
    fields.put("threads", job.threads());
    fields.put("params", request.params());
    fields.put("tweaks", job.tweaksInForce);
    ProcessStatus.field("Cpus_allowed_list").ifPresent(cpus -> fields.put("affinity", cpus));
    Memory.peakResidentKb().ifPresent(kb -> fields.put("peak_rss_kb", kb));
    fields.put("heap_used_kb", Memory.heapInUseBytes() / 1024);
    fields.put("heap_max_kb", Runtime.getRuntime().maxMemory() / 1024);
    fields.put("gc", collectors());
    fields.put("runtime", "java " + Runtime.version());
    fields.put("java_home", System.getProperty("java.home"));
    fields.put("jvm_flags", Jvm.flagsInForce());
    fields.put("libraries", Jvm.libraries());
    putAll("metrics", job.recorded.metrics());
    putAll("details", job.recorded.details());
    if (job.latencies.getTotalCount() > 0) {
      latencies(job.latencies);
    }
    say("One process is one sample. To compare implementations, use run.java.");
  }

  void end(String status, Exception cause) {
    String reason = String.valueOf(cause.getMessage());
    fields.clear();
    fields.put("status", status);
    fields.put("reason", reason);
    say("%s: %s", status, reason);
  }

  void publish() throws IOException {
    if (request.result().isPresent()) {
      Files.writeString(request.result().get(), Json.of(fields));
    } else {
      lines.forEach(System.out::println);
    }
  }

  private void latencies(Histogram histogram) {
    List<long[]> buckets = new ArrayList<>();
    for (var bucket : histogram.recordedValues()) {
      buckets.add(new long[] {bucket.getValueIteratedTo(), bucket.getCountAtValueIteratedTo()});
    }
    fields.put("latency", buckets);
    say(
        "latency: p50 %,d ns, p99 %,d ns, p99.9 %,d ns",
        histogram.getValueAtPercentile(50),
        histogram.getValueAtPercentile(99),
        histogram.getValueAtPercentile(99.9));
  }

  /** "G1", "ZGC" and so on. The stop-the-world collectors name their beans otherwise. */
  private static String collectors() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .map(GarbageCollectorMXBean::getName)
        .map(
            name ->
                switch (name) {
                  case "Copy", "MarkSweepCompact" -> "Serial";
                  case "PS Scavenge", "PS MarkSweep" -> "Parallel";
                  default -> name.split(" ", 2)[0];
                })
        .distinct()
        .collect(Collectors.joining("+"));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private void say(String format, Object... values) {
    lines.add(String.format(Locale.ROOT, format, values));
  }
}
