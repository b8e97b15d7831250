package lib.runner.launch;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Result;
import lib.results.JvmFlag;
import lib.results.Reading;
import lib.results.Status;
import lib.results.Tier;
import lib.runner.catalog.Change;
import lib.runner.catalog.Program;
import lib.runner.host.CpuList;
import lib.runner.plan.Trial;
import org.jspecify.annotations.Nullable;

/** Compares a reply with the request and the right answer. Only what passes is a sample. */
public final class Checker {
  /** The flags that a JVM lists as they were typed. Its launcher consumes or respells the rest. */
  private static final Pattern LISTED = Pattern.compile("-D.*|-X(?!showSettings|diag).*");

  /** Each is a column of the reports' tables. */
  private static final int MOST_METRICS = 100;

  /** Two 64-byte vectors a cycle at 5 GHz, with each byte counted as an operation. */
  private static final long MOST_OPS_A_NANOSECOND = 640;

  /** A coarse clock cannot tell shorter passes apart. */
  private static final long SHORTEST_PASS_NANOS = 42;

  /** A pass needs at least this long for each CPU that it shares its work with. */
  private static final long NANOS_FOR_A_CPU = 200;

  private Checker() {}

  /** That the program did what was asked, where it was asked to. */
  public static void checkEcho(Trial trial, Reply reply) throws NoSample {
    same("family", reply.family(), trial.ofCase().familyName());
    same("size", reply.size(), trial.work().size());
    same("threads", reply.threads(), trial.threads());
    same("params", Objects.requireNonNullElse(reply.params(), Map.of()), trial.programParams());
    List<String> tweaks = Objects.requireNonNullElse(reply.reading().tweaks(), List.of());
    if (trial.implementation().tier() != Tier.EXTERNAL) {
      same("tweaks", new TreeSet<>(tweaks), new TreeSet<>(trial.implementation().tweaks()));
    }
    if (trial.implementation().program() instanceof Program.Script script) {
      same("java_home", reply.javaHome(), trial.javaHome(script).toString());
      checkJvm(script, reply);
    }
    String affinity = reply.affinity();
    if (affinity != null && !trial.cpus().isEmpty()) {
      Optional<Set<Integer>> real = CpuList.parse(affinity).map(Set::copyOf);
      if (!real.equals(Optional.of(Set.copyOf(trial.cpus())))) {
        throw new NoSample(
            Status.ERROR,
            "its affinity was CPUs " + affinity + ", not " + CpuList.format(trial.cpus()));
      }
    }
  }

  /** That a variant got its change. */
  private static void checkJvm(Program.Script script, Reply reply) throws NoSample {
    Change change = script.change().orElse(null);

    for (String flag : script.addedOptions()) {
      if (LISTED.matcher(flag).matches()) {
        among("jvm_flags", reply.jvmFlags(), flag);
      }
    }
    if (change instanceof Change.Library library) {
      among("libraries", reply.libraries(), library.jar());
    }
  }

  private static void among(String field, @Nullable List<String> reported, String wanted)
      throws NoSample {
    if (reported == null || !reported.contains(wanted)) {
      String fault = " was not in force: " + field + " lacks it";
      String shared = wanted.startsWith("-") ? JvmFlag.shared(wanted) : wanted;
      throw new NoSample(Status.INVALID, wanted + fault, shared + fault);
    }
  }

  public static void checkAnswer(Reading reading, Expected expected) throws NoSample {
    same("ops", reading.ops(), expected.ops());
    same("checksum", reading.checksum(), unsigned(expected.checksum()));
  }

  /** For work that has no right answer. */
  static long countedOps(Reading reading) throws NoSample {
    Long ops = reading.ops();
    if (ops == null || ops < 1) {
      throw new NoSample(Status.INVALID, "ops needs a count from 1");
    }
    return ops;
  }

  /** Returns the run's metrics, with those that its family derives from them. */
  static Map<String, Double> checkMetrics(Family family, Result result) throws NoSample {
    if (result.metrics().size() > MOST_METRICS) {
      throw new NoSample(Status.INVALID, "it has more than " + MOST_METRICS + " metrics");
    }
    for (Map.Entry<String, Double> metric : result.metrics().entrySet()) {
      if (metric.getValue() == null || !Double.isFinite(metric.getValue())) {
        throw new NoSample(Status.INVALID, "the metric '" + metric.getKey() + "' is no number");
      }
    }
    Optional<String> fault = family.faultIn(result);
    if (fault.isPresent()) {
      throw new NoSample(Status.INVALID, fault.get());
    }
    Map<String, Double> all = new HashMap<>(family.derived(result));
    all.values().removeIf(value -> !Double.isFinite(value));
    all.putAll(result.metrics());
    return all;
  }

  /** Returns the times of the timed passes. */
  static long[] checkTimes(Reply reply) throws NoSample {
    long[] passes = reply.reading().passNs();
    if (passes == null || passes.length == 0 || Arrays.stream(passes).anyMatch(ns -> ns < 0)) {
      throw new NoSample(Status.INVALID, "pass_ns needs at least one time, and none below 0");
    }
    // A coarse clock may give 0 for a tiny pass, but there is no rate without any time.
    if (Arrays.stream(passes).allMatch(ns -> ns == 0)) {
      throw new NoSample(Status.INVALID, "pass_ns says that no time passed");
    }
    for (long[] pair : Objects.requireNonNullElse(reply.latency(), new long[0][])) {
      if (pair == null || pair.length != 2 || pair[0] < 0 || pair[1] < 0) {
        throw new NoSample(Status.INVALID, "latency needs [nanoseconds, count] pairs from 0 up");
      }
    }
    return passes;
  }

  /**
   * A loop whose result nobody uses is compiled to nothing, and still counts to the right number.
   */
  public static void checkRate(long ops, long[] passes, int threads) throws NoSample {
    long median = Arrays.stream(passes).sorted().skip(passes.length / 2).findFirst().orElseThrow();
    long nanos = Math.max(median, SHORTEST_PASS_NANOS);
    int cpus = Math.clamp(nanos / NANOS_FOR_A_CPU, 1, threads);
    if ((double) ops / nanos / cpus > MOST_OPS_A_NANOSECOND) {
      throw new NoSample(
          Status.INVALID,
          "no CPU does %d operations in %d ns, so the compiler has probably removed the work; add each result to the answer's sum"
              .formatted(ops, median));
    }
  }

  static BigInteger unsigned(long value) {
    return new BigInteger(Long.toUnsignedString(value));
  }

  private static void same(String field, @Nullable Object reported, Object right) throws NoSample {
    if (!right.equals(reported)) {
      String said = reported == null ? "missing" : reported.toString();
      throw new NoSample(Status.INVALID, field + " was " + said + ", expected " + right);
    }
  }
}
