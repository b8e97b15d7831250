package tests.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import lib.results.Conditions;
import lib.runner.host.LoadMeter;
import lib.runner.host.SystemFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.FakeSystem;

class LoadMeterTest {
  @TempDir Path root;

  /** CPU 1 is watched for 200 ticks, while CPU 0 is busy with something else. */
  private Conditions watch(int busy, int stolen, int ours) {
    FakeSystem system = new FakeSystem(root);
    write(system, 0, 0, 0, 0);
    LoadMeter meter = new LoadMeter(system.files(), List.of(1));
    write(system, busy, 200 - busy - stolen, stolen, ours);
    return meter.read();
  }

  private static void write(FakeSystem system, int busy, int idle, int stolen, int ours) {
    system
        .with(
            "proc/stat",
            "cpu  9 9 9 9 9 9 9 9 0 0\ncpu0 %d 0 0 0 0 0 0 0 0 0\ncpu1 %d 0 0 %d 0 0 0 %d 0 0"
                .formatted(busy + idle + stolen, busy + 5, idle, stolen))
        .with("proc/self/stat", "7 (a) b) S 1 7 7 0 -1 0 9 9 9 9 3 3 %d 0 20 0".formatted(ours))
        .with("sys/class/hwmon/hwmon0/name", "nvme")
        .with("sys/class/hwmon/hwmon0/temp1_input", 90_000)
        .with("sys/class/hwmon/hwmon1/name", "k10temp")
        .with("sys/class/hwmon/hwmon1/temp1_input", 61_500);
  }

  @Test
  void theRunsOwnTimeIsNoLoad() {
    assertThat(watch(200, 0, 198)).isEqualTo(new Conditions(1.0, 0.0, 61.5, false));
  }

  @Test
  void anotherProcessOnThePinnedCpuDisturbs() {
    assertThat(watch(200, 0, 100)).isEqualTo(new Conditions(50.0, 0.0, 61.5, true));
  }

  @Test
  void stealDisturbs() {
    assertThat(watch(150, 50, 150)).isEqualTo(new Conditions(0.0, 25.0, 61.5, true));
  }

  @Test
  void withoutTheFilesNothingIsClaimed() {
    assertThat(new LoadMeter(new SystemFiles(root), List.of(0)).read())
        .isEqualTo(new Conditions(null, null, null, null));
  }
}
