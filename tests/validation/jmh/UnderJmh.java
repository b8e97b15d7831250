//DEPS org.openjdk.jmh:jmh-core:1.37
//DEPS org.openjdk.jmh:jmh-generator-annprocess:1.37
//COMPILE_OPTIONS -proc:full
//MAIN lib.harness.UnderJmh

package lib.harness;

import java.lang.reflect.Method;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * A family's virtual.java, warmed up and timed by JMH in a fork that inherits this JVM's flags and
 * CPUs. It is in the harness's package to read the request and write the result.
 */
@State(Scope.Benchmark)
public class UnderJmh {
  @Param("")
  public String arguments;

  private final ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
  private Job job;
  private Pass pass;

  /** By reflection, because JMH needs a package and a script has none. */
  @Setup(Level.Invocation)
  public void prepare() throws Exception {
    job = new Job(Request.parse(arguments.split("\t")));
    boolean pooled = job.request.family().equals("cpu");
    Class<?> starter = pooled ? ExecutorService.class : ThreadFactory.class;
    Method prepare = Class.forName("virtual").getDeclaredMethod("prepare", Job.class, starter);
    prepare.setAccessible(true);
    pass = (Pass) prepare.invoke(null, job, pooled ? executor : Thread.ofVirtual().factory());
  }

  @Benchmark
  public Answer pass() throws Exception {
    return pass.run();
  }

  public static void main(String[] args) throws Exception {
    UnderJmh here = new UnderJmh();
    here.arguments = String.join("\t", args);
    var options =
        new OptionsBuilder()
            .param("arguments", here.arguments)
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .warmupIterations(3)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(2)
            .measurementTime(TimeValue.seconds(1))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    // All of it is one turn. If it took none, its rival would run unbroken as well.
    RunResult result;
    try (TurnPipes pipes = TurnPipes.offered().orElseThrow()) {
      pipes.next();
      result = new Runner(options.build()).runSingle();
      pipes.next();
    }

    // JMH keeps no answer, so one more pass gives it.
    here.prepare();
    Meter meter = new Meter();
    meter.start();
    Answer answer = here.pass();
    meter.stop();
    Outcome outcome = new Outcome(here.job.request);
    outcome.warmedUp(new long[] {meanWarmupNanos(result)});
    long nanos = Math.round(result.getPrimaryResult().getScore());
    outcome.timed(answer, meter, nanos);
    outcome.succeed(here.job);
    outcome.publish();
  }

  /** JMH keeps no single time of its warm-up, and a run that reports none is not judged. */
  private static long meanWarmupNanos(RunResult result) {
    var fork = result.getBenchmarkResults().iterator().next().getMetadata();
    return (fork.getMeasurementTime() - fork.getWarmupTime()) * 1_000_000 / fork.getWarmupOps();
  }
}
