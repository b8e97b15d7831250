package lib.runner.launch;

import java.io.IOException;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import lib.family.BenchmarkFamily;
import lib.family.Expected;
import lib.family.Result;
import lib.family.Work;
import lib.results.Benchmark;
import lib.results.Conditions;
import lib.results.Format;
import lib.results.Gap;
import lib.results.InMatch;
import lib.results.JvmFlag;
import lib.results.Latency;
import lib.results.Reading;
import lib.results.Run;
import lib.results.Setup;
import lib.results.Status;
import lib.runner.plan.Trial;
import lib.runner.schedule.Match;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Turns whatever happened to a process into a line of {@code raw.jsonl}. */
final class RunLines {
  private final Launcher launcher;
  private final Redactor redactor;
  private final String setId;
  private final Map<FamilyWork, Expected> answers = new HashMap<>();

  RunLines(Launcher launcher, String setId) {
    this.launcher = launcher;
    this.redactor = Redactor.of(launcher.home(), launcher.host());
    this.setId = setId;
  }

  private record FamilyWork(String family, Work work) {}

  Played skipped(Match match, Trial trial) {
    Line line = new Line(match, trial, InMatch.numbered(match.number()));
    return line.without(new NoSample(Status.SKIPPED, trial.skipReason().orElseThrow()));
  }

  Played of(Match match, Launched process, Conditions conditions, List<Gap> gaps)
      throws IOException {
    Trial trial = process.trial();
    InMatch inMatch =
        new InMatch(
            match.number(),
            process.turns() > 0 ? process.turns() : null,
            null,
            null,
            process.took().toMillis(),
            null,
            gaps.isEmpty() ? null : gaps,
            false);
    Line line = new Line(match, trial, inMatch);
    try {
      Reply reply = launcher.replyOf(process);
      line.conditions = conditions;
      line.reply = reply;
      Checker.checkEcho(trial, reply);
      long ops = checkedOps(trial, reply, line);
      long[] times = Checker.checkTimes(reply);
      Checker.checkRate(ops, times, trial.threads());
      var result = new Result(ops, PassTimes.mean(times, 0, times.length), reply.metrics());
      line.metrics = Checker.checkMetrics(trial.ofCase().family(), result);
      Output output = new Output(process.remains().output());
      return new Played(
          line.sample(reply, times),
          output.exceptions().isEmpty() ? "" : "it printed" + output.gist());
    } catch (NoSample e) {
      return line.without(e);
    }
  }

  private long checkedOps(Trial trial, Reply reply, Line line) throws NoSample {
    if (trial.fork().isPresent()) {
      return Checker.countedOps(reply.reading());
    }
    Expected expected = expected(trial);
    line.expectedChecksum = Checker.unsigned(expected.checksum());
    Checker.checkAnswer(reply.reading(), expected);
    return expected.ops();
  }

  /** The right answer. It can be slow to compute, so that waits until a run has succeeded. */
  private Expected expected(Trial trial) {
    return answers.computeIfAbsent(
        new FamilyWork(trial.ofCase().familyName(), trial.inSteps()),
        key -> trial.ofCase().family().expected(key.work()));
  }

  /** What is known of a run so far. */
  private final class Line {
    private final Match match;
    private final Trial trial;
    private final InMatch inMatch;
    private @Nullable Conditions conditions;
    private @Nullable Reply reply;
    private @Nullable BigInteger expectedChecksum;
    private @Nullable Double wallNs;
    private @Nullable Integer passes;
    private @Nullable Integer warmupPasses;
    private Map<String, Double> metrics = Map.of();

    Line(Match match, Trial trial, InMatch inMatch) {
      this.match = match;
      this.trial = trial;
      this.inMatch = inMatch;
    }

    Run sample(Reply reply, long[] times) throws NoSample, IOException {
      long[] warmup = Objects.requireNonNullElse(reply.reading().warmupNs(), new long[0]);
      wallNs = PassTimes.mean(times, 0, times.length);
      passes = times.length;
      // A program that leaves the field out is meant to be timed as it starts.
      warmupPasses = reply.reading().warmupNs() == null ? null : warmup.length;
      Reading reading =
          reply.reading().withTimes(PassTimes.shortened(warmup), PassTimes.shortened(times));
      Run run = build(Status.OK, null, reading, latencyOf(reply));
      if (run.line().length() > Format.LONGEST_LINE) {
        throw new NoSample(Status.ERROR, "its result is too long for a line of " + Format.RAW);
      }
      return run;
    }

    Played without(NoSample why) {
      wallNs = null;
      return new Played(
          build(why.status(), redactor.clean(why.sharedReason()), null, null), why.reason());
    }

    private Run build(
        Status status,
        @Nullable String reason,
        @Nullable Reading reading,
        @Nullable Latency latency) {
      Reply sample = status == Status.OK ? reply : null;
      return new Run(
          Format.VERSION,
          setId,
          match.round(),
          inMatch,
          trial.cell(),
          trial.implementation().tier(),
          status,
          reason,
          trial.cpus().isEmpty() ? null : trial.cpus(),
          wallNs,
          passes,
          warmupPasses,
          expectedChecksum,
          reading,
          latency,
          conditions,
          setup(trial.implementation().base().orElse(null)),
          sample == null ? Map.of() : metrics,
          sample == null ? Map.of() : shareable(sample.details()));
    }

    private Map<String, Object> shareable(Map<String, Object> details) {
      Map<String, Object> clean = new HashMap<>(details);
      clean.replaceAll((name, value) -> value instanceof String text ? shareable(text) : value);
      return clean;
    }

    private String shareable(String text) {
      return text.lines()
          .map(line -> (line.startsWith(" ") ? "  " : "") + redactor.clean(line))
          .collect(Collectors.joining("\n"));
    }

    private Setup setup(@Nullable String base) {
      Benchmark benchmark = trial.fork().map(BenchmarkFamily.Fork::benchmark).orElse(null);
      return reply == null
          ? new Setup(base, null, null, benchmark)
          : new Setup(
              base,
              cleaned(reply.jvmFlags(), JvmFlag::shared),
              cleaned(reply.libraries(), name -> name),
              benchmark);
    }

    /** Redacts the words, and leaves out -XX:ErrorFile, which differs in every run. */
    private @Nullable List<String> cleaned(
        @Nullable List<String> words, UnaryOperator<String> shared) {
      return words == null
          ? null
          : words.stream()
              .filter(word -> !word.startsWith("-XX:ErrorFile="))
              .map(shared)
              .map(redactor::clean)
              .toList();
    }
  }

  private static @Nullable Latency latencyOf(Reply reply) throws NoSample {
    // Two digits keep every value within 1%, and the stored histogram under a kilobyte.
    Histogram histogram = new Histogram(2);
    try {
      for (long[] pair : Objects.requireNonNullElse(reply.latency(), new long[0][])) {
        histogram.recordValueWithCount(pair[0], pair[1]);
      }
    } catch (ArrayIndexOutOfBoundsException e) {
      throw new NoSample(Status.INVALID, "a latency is beyond what a histogram can hold");
    }
    return histogram.getTotalCount() > 0 ? Latency.of(histogram) : null;
  }
}
