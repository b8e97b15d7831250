//DEPS org.openjdk.jmh:jmh-core:1.37
//DEPS org.apache.commons:commons-lang3:3.20.0

package kinds;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Sleeps, whose length no machine changes much, in each of the ways that JMH can be told to. */
@State(Scope.Benchmark)
@Warmup(iterations = 1, time = 60, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 70, timeUnit = TimeUnit.MILLISECONDS)
public class Kinds {
  private static final int NAP = 2;

  @State(Scope.Thread)
  public static class Sized {
    @Param({"Short", "Long"})
    String napLength;
  }

  @State(Scope.Thread)
  public static class Renewed {
    int setUps;

    @Setup(Level.Iteration)
    public void renew() {
      setUps++;
    }

    @TearDown
    public void tell() throws Exception {
      Files.writeString(Path.of("set-ups"), "" + setUps);
    }
  }

  @Benchmark
  public void sized(Sized sized) throws Exception {
    Thread.sleep(sized.napLength.equals("Long") ? 10 * NAP : NAP);
  }

  @Benchmark
  @BenchmarkMode({Mode.AverageTime, Mode.SampleTime})
  @OutputTimeUnit(TimeUnit.MICROSECONDS)
  @OperationsPerInvocation(1000)
  public void thousand() throws Exception {
    Thread.sleep(NAP);
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @Warmup(iterations = 0)
  public void once() throws Exception {
    Thread.sleep(NAP);
  }

  @Benchmark
  public void renewed(Renewed state) throws Exception {
    Thread.sleep(NAP);
  }

  @Benchmark
  @Group("pair")
  public void reader() throws Exception {
    Thread.sleep(NAP);
  }

  @Benchmark
  @Group("pair")
  public void writer() throws Exception {
    Thread.sleep(NAP);
  }

  @Benchmark
  @Fork(jvmArgsAppend = {"-XX:+UseSerialGC", "-Xmx300m"})
  public void flagged() throws Exception {
    Thread.sleep(NAP);
  }

  @Benchmark
  public void broken() {
    throw new ArithmeticException("planted");
  }
}
