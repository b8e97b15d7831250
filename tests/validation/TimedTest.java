package tests.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lib.results.Run;
import lib.tuned.fibers.Connection;
import lib.tuned.fibers.Listener;
import lib.tuned.fibers.Scheduler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Plans;
import tests.support.Sandbox;

/**
 * What holds only on a machine that is not busy. Run it with {@code ./jbang tests/all.java
 * TimedTest}.
 */
class TimedTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 6})
  void waitingReadersTimersAndUnreadBytesCostUnderOnePercentOfOneCpu(int count) throws Exception {
    Set<Thread> others = Thread.getAllStackTraces().keySet();
    try (Scheduler scheduler = new Scheduler(count);
        Listener listener =
            new Listener(scheduler, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      var accepted = scheduler.spawn(listener::accept);
      try (Connection client =
              scheduler.spawn(() -> Connection.open(scheduler, listener.address())).join();
          Connection server = accepted.join()) {
        var once = scheduler.spawn(() -> client.read(ByteBuffer.allocate(1)));
        var waiting =
            scheduler.spawn(() -> server.read(ByteBuffer.allocate(1), Duration.ofHours(1)));
        Thread.sleep(100);
        server.write(ByteBuffer.allocate(100));
        once.join();
        List<Thread> workers =
            Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !others.contains(thread))
                .toList();
        assertThat(workers).hasSizeGreaterThanOrEqualTo(count);

        long before = cpuNanos(workers);
        Thread.sleep(1000);
        assertThat(cpuNanos(workers) - before).isLessThan(10_000_000);
        waiting.cancel();
      }
    }
  }

  @Test
  void aClosedLoopHidesAStallFromItsP99() throws Exception {
    String script = "workloads/pingpong/virtual.java";
    Sandbox sandbox = new Sandbox(folder).withCopyOf(script, "workloads/pingpong/Definition.java");
    sandbox.edit(script, "back.put(", "if (trip == 0) Thread.sleep(1500); back.put(");
    // Of 236 timed round trips, p99 leaves out the slowest 2.
    sandbox.run("--profile smoke --size 4000 --out r");

    var latency = sandbox.runs("r").getFirst().latency();
    assertThat(latency.histogram().orElseThrow().getMaxValue()).isGreaterThan(1_350_000_000L);
    assertThat(latency.latP99Ns()).isLessThan(750_000_000L);
  }

  @Test
  void aRivalWithLongPassesGetsFewerTurnsAndNotMoreTime() throws Exception {
    Map<String, Run> runs = Plans.playStubs(new Sandbox(folder), 60, "turns", "long-passes");
    assertThat(runs.get("long-passes").inMatch().slices()).isBetween(1, 3);
    assertThat(runs.get("turns").inMatch().slices()).isGreaterThan(3);
  }

  private static long cpuNanos(List<Thread> threads) {
    return threads.stream()
        .mapToLong(
            thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()))
        .sum();
  }
}
