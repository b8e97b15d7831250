package lib.jmh.driver;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.harness.Instrument;
import lib.harness.Job;
import lib.harness.OwnStretches;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * One trial of a benchmark, which makes an iteration whenever it is told to.
 *
 * <p>JMH's runner decides the number and length of iterations beforehand. So this takes only the
 * trial's parameters from it, and calls the handler that the runner would, which is not public.
 */
final class Iterations implements Instrument {
  private final Optional<OwnStretches> own;
  private final BenchmarkParams trial;
  private final Object handler;
  private final Method runIteration;
  private boolean begun;

  /** Ends JMH's runner once it has worked out the parameters. */
  private static final class Started extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final BenchmarkParams trial;

    Started(BenchmarkParams trial) {
      this.trial = trial;
    }
  }

  Iterations(Entry entry, Job job) throws ReflectiveOperationException, RunnerException {
    own =
        Optional.of(entry.ownStretches()).filter(any -> Boolean.getBoolean(Listing.OWN_ITERATIONS));
    ChainedOptionsBuilder chosen =
        new OptionsBuilder()
            .include("^" + Pattern.quote(entry.listed().getUsername()) + "$")
            .mode(entry.listed().getMode())
            .threads(entry.threads())
            .forks(0);
    entry.params().keySet().forEach(name -> chosen.param(name, job.param(name, "")));
    Options options = chosen.build();
    OutputFormat silent = stoppingAtStart();
    trial = trialOf(options, silent);
    Class<?> type = Class.forName("org.openjdk.jmh.runner.BenchmarkHandler");
    Constructor<?> maker =
        type.getDeclaredConstructor(OutputFormat.class, Options.class, BenchmarkParams.class);
    runIteration =
        Stream.of(type.getMethods())
            .filter(one -> one.getName().equals("runIteration"))
            .findFirst()
            .orElseThrow();
    maker.setAccessible(true);
    runIteration.setAccessible(true);
    handler = maker.newInstance(silent, options, trial);
  }

  private static BenchmarkParams trialOf(Options options, OutputFormat out) throws RunnerException {
    // The runner's own lock keeps the machine, and both builds are alive at the same time.
    System.setProperty("jmh.ignoreLock", "true");
    // It would start a JVM to choose its blackholes, which this JVM's flags have done already.
    System.setProperty("jmh.blackhole.autoDetect", "false");
    try {
      new Runner(options, out).run();
    } catch (Started started) {
      return started.trial;
    }
    throw new IllegalStateException("JMH started no benchmark");
  }

  private static OutputFormat stoppingAtStart() {
    return (OutputFormat)
        Proxy.newProxyInstance(
            OutputFormat.class.getClassLoader(),
            new Class<?>[] {OutputFormat.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("startBenchmark")) {
                throw new Started((BenchmarkParams) arguments[0]);
              }
              return null;
            });
  }

  @Override
  public Optional<OwnStretches> ownStretches() {
    return own;
  }

  @Override
  public Stretch run(Phase phase, OptionalLong nanos) throws Exception {
    IterationParams annotated = phase == Phase.WARMUP ? trial.getWarmup() : trial.getMeasurement();
    // In the other modes a batch only divides the count, which JMH 1.26 and older round to 0.
    boolean timesBatches =
        trial.getMode() == Mode.SingleShotTime || trial.getMode() == Mode.SampleTime;
    int batch = timesBatches ? annotated.getBatchSize() : 1;
    TimeValue length =
        nanos.isPresent() ? TimeValue.nanoseconds(nanos.getAsLong()) : annotated.getTime();
    return stretchOf(
        iterate(
            new IterationParams(annotated.getType(), annotated.getCount(), length, batch),
            phase == Phase.LAST),
        batch);
  }

  private IterationResult iterate(IterationParams params, boolean last) throws Exception {
    boolean first = !begun;
    begun = true;
    try {
      // Only from JMH 1.37 is it told of the first.
      return (IterationResult)
          (runIteration.getParameterCount() == 3
              ? runIteration.invoke(handler, trial, params, last)
              : runIteration.invoke(handler, trial, params, first, last));
    } catch (InvocationTargetException e) {
      // JMH keeps what the benchmark threw among the suppressed exceptions.
      Throwable failure = Objects.requireNonNull(e.getCause());
      Throwable thrown = failure.getSuppressed().length > 0 ? failure.getSuppressed()[0] : failure;
      if (thrown instanceof Error error) {
        throw error;
      }
      throw (Exception) thrown;
    }
  }

  /** Rates are added up thread by thread. The mean of their times would follow the slowest. */
  private Stretch stretchOf(IterationResult iteration, int batch) {
    long calls = iteration.getMetadata().getMeasuredOps();
    double seconds = (double) calls / sumOfRates(iteration.getRawPrimaryResults());
    // A counter also counts the calls that keep a thread busy while the others start and stop.
    double timedShare = (double) calls / (double) iteration.getMetadata().getAllOps();
    Map<String, Double> rates = new TreeMap<>();
    for (String name : iteration.getRawSecondaryResults().keys()) {
      Collection<?> ofThreads = iteration.getRawSecondaryResults().get(name);
      ScoreUnit unit = new ScoreUnit(((Result<?>) ofThreads.iterator().next()).getScoreUnit());
      if (unit.text().equals(ScoreUnit.EVENTS)) {
        double events = ofThreads.stream().mapToDouble(one -> ((Result<?>) one).getScore()).sum();
        rates.put(ScoreUnit.EVENT_COUNTER + name, timedShare * events / seconds);
      } else if (trial.getThreadGroupLabels().contains(name)) {
        int threads = unit.isThroughput() ? 1 : ofThreads.size();
        rates.put(ScoreUnit.MEMBER + name, sumOfRates(ofThreads) * batch / threads);
      } else {
        rates.put(ScoreUnit.COUNTER + name, timedShare * sumOfRates(ofThreads));
      }
    }
    return new Stretch(calls * batch, seconds * 1e9, rates);
  }

  private static double sumOfRates(Collection<?> ofThreads) {
    return ofThreads.stream()
        .map(one -> (Result<?>) one)
        .mapToDouble(one -> new ScoreUnit(one.getScoreUnit()).rateOf(one.getScore()))
        .sum();
  }
}
