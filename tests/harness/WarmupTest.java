package tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import lib.harness.Insides;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rule of docs/protocol.md, on a clock that only passes move. Windows are 200 ms here. */
class WarmupTest {
  private static final long MS = 1_000_000;
  private static final String FLAGS = "--warmup-ms 1000 --warmup-max-ms 3000";

  private long nowMs;
  private long compilesUntilMs;

  /** {@code passMs} gives the length of a pass that starts at a time. */
  private boolean warmUp(String flags, LongUnaryOperator passMs) throws Exception {
    return Insides.warmUp(
        flags,
        () -> nowMs * MS,
        () -> Math.min(nowMs, compilesUntilMs) * MS,
        () -> {
          long took = passMs.applyAsLong(nowMs);
          nowMs += took;
          return took * MS;
        });
  }

  @Test
  void steadyPassesSettleAtTheLeastTime() throws Exception {
    assertThat(warmUp(FLAGS, _ -> 10)).isTrue();
    assertThat(nowMs).isEqualTo(1000);
  }

  @Test
  void aLateSpeedUpIsWaitedOut() throws Exception {
    assertThat(warmUp(FLAGS, now -> now < 800 ? 20 : 10)).isTrue();
    assertThat(nowMs).isEqualTo(1200);
  }

  @Test
  void aBusyCompilerIsWaitedFor() throws Exception {
    compilesUntilMs = 1500;
    assertThat(warmUp(FLAGS, _ -> 10)).isTrue();
    assertThat(nowMs).isEqualTo(1800);
  }

  @Test
  void passesThatNeverAgreeEndUnsettledAtTheLongestTime() throws Exception {
    assertThat(warmUp(FLAGS, now -> now / 200 % 2 == 0 ? 8 : 10)).isFalse();
    assertThat(nowMs).isEqualTo(3000);
  }

  @Test
  void theLeastPassesOutlastTheLongestTime() throws Exception {
    assertThat(warmUp(FLAGS + " --warmup 500", _ -> 10)).isTrue();
    assertThat(nowMs).isEqualTo(5000);
  }

  @Test
  void aLongPassGetsItsSecond() throws Exception {
    assertThat(warmUp(FLAGS, _ -> 4000)).isTrue();
    assertThat(nowMs).isEqualTo(8000);
  }

  @Test
  void aCompilationCountsBeforeItEnds(@TempDir Path threads) throws Exception {
    AtomicLong finished = new AtomicLong(30);
    LongSupplier compiler = Insides.compilerNanos(threads, finished::get);
    ran(threads.resolve("5"), "java", 900);
    ran(threads.resolve("7"), "C2 CompilerThre", 20);
    assertThat(compiler.getAsLong()).isEqualTo(30);

    ran(threads.resolve("7"), "C2 CompilerThre", 220);
    assertThat(compiler.getAsLong()).isEqualTo(230);

    ran(threads.resolve("5"), "java", 1900);
    assertThat(compiler.getAsLong()).isEqualTo(230);
  }

  private static void ran(Path thread, String name, long nanos) throws Exception {
    Files.writeString(Files.createDirectories(thread).resolve("comm"), name + "\n");
    Files.writeString(thread.resolve("schedstat"), nanos + " 7000 3\n");
  }
}
