package lib.jmh.driver;

import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.regex.Pattern;
import lib.harness.Instrument;
import lib.harness.Job;
import lib.harness.Skip;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * One trial of JMH's own runner, with no fork, which makes an iteration whenever it is told to.
 *
 * <p>JMH reports to its OutputFormat before and after each iteration, so that is where it waits. It
 * reads the number and length of iterations anew for each, and there is no API to change them.
 */
final class Iterations implements Instrument {
  /** More iterations than any run makes. */
  private static final int UNTIL_TOLD = 1_000_000;

  private final Optional<Schedule> schedule;
  private final ChainedOptionsBuilder options;
  private final BlockingQueue<Order> orders = new ArrayBlockingQueue<>(1);
  private final BlockingQueue<IterationResult> results = new ArrayBlockingQueue<>(1);
  private final Thread jmh = new Thread(this::runTrial, "jmh-runner");

  /** Only JMH's thread uses it. */
  private Order order = new Order(Phase.WARMUP, OptionalLong.empty());

  private record Order(Phase phase, OptionalLong nanos) {}

  Iterations(Entry entry, Job job) {
    schedule = entry.ownSchedule();
    options =
        new OptionsBuilder()
            .include("^" + Pattern.quote(entry.listed().getUsername()) + "$")
            .mode(entry.listed().getMode())
            .threads(entry.threads())
            .forks(0)
            .shouldFailOnError(true)
            .measurementIterations(UNTIL_TOLD);
    for (String name : entry.params().keySet()) {
      if (!job.has(name)) {
        throw new Skip("this build has the further @Param " + name);
      }
      options.param(name, job.param(name, ""));
    }
  }

  @Override
  public Optional<Schedule> ownSchedule() {
    return schedule;
  }

  /** If the benchmark throws, so does JMH's thread, and that ends the process. */
  @Override
  public Stretch run(Phase phase, OptionalLong nanos) throws InterruptedException {
    orders.put(new Order(phase, nanos));
    if (jmh.getState() == Thread.State.NEW) {
      jmh.start();
    }
    IterationResult iteration = results.take();
    Result<?> score = iteration.getPrimaryResult();
    int threads = iteration.getBenchmarkParams().getThreads();
    double perSecond = Score.perSecond(score.getScore(), score.getScoreUnit(), threads);
    // A batch that outlasts the iteration counts as part of an operation, which JMH rounds to none.
    long ops = Math.max(1, iteration.getMetadata().getMeasuredOps());
    return new Stretch(ops, (double) ops * 1e9 / perSecond);
  }

  private void runTrial() {
    // The runner's own lock keeps the machine, and rivals are alive at the same time.
    System.setProperty("jmh.ignoreLock", "true");
    try {
      order = orders.take();
      options.warmupIterations(order.phase == Phase.WARMUP ? UNTIL_TOLD : 0);
      new Runner(options.build(), listener()).run();
    } catch (RunnerException e) {
      // JMH keeps what the benchmark threw among its cause's suppressed exceptions.
      Throwable[] thrown = e.getCause() == null ? new Throwable[0] : e.getCause().getSuppressed();
      jmh.getUncaughtExceptionHandler().uncaughtException(jmh, thrown.length > 0 ? thrown[0] : e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private OutputFormat listener() {
    return (OutputFormat)
        Proxy.newProxyInstance(
            OutputFormat.class.getClassLoader(),
            new Class<?>[] {OutputFormat.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("iteration")) {
                before((IterationParams) arguments[1], (int) arguments[2]);
              } else if (method.getName().equals("iterationResult")) {
                after((IterationResult) arguments[3], (int) arguments[2]);
              }
              return null;
            });
  }

  private void before(IterationParams params, int number) throws ReflectiveOperationException {
    if (order.nanos.isPresent()) {
      change(params, "timeValue", TimeValue.nanoseconds(order.nanos.getAsLong()));
    }
    if (order.phase == Phase.LAST) {
      change(params, "count", number);
    }
  }

  private void after(IterationResult result, int number) throws Exception {
    results.put(result);
    order = orders.take();
    if (order.phase != Phase.WARMUP && result.getParams().getType() == IterationType.WARMUP) {
      change(result.getParams(), "count", number);
    }
  }

  private static void change(IterationParams params, String name, Object value)
      throws ReflectiveOperationException {
    Field field = Class.forName(IterationParams.class.getName() + "L2").getDeclaredField(name);
    field.setAccessible(true);
    field.set(params, value);
  }
}
