package tests.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import lib.runner.host.Cpus;
import lib.runner.host.Host;
import lib.runner.host.Limits;
import lib.runner.host.SystemFiles;

/** A tree of files in place of {@code /proc} and {@code /sys}. */
public record FakeSystem(Path root) {
  public static final String CPU = "sys/devices/system/cpu/";

  public FakeSystem with(String file, Object content) {
    try {
      Files.createDirectories(root.resolve(file).getParent());
      Files.writeString(root.resolve(file), content + "\n");
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public FakeSystem allowing(String cpus) {
    return with(
        "proc/self/status", "Uid:\t1000\t1000\nCpus_allowed:\tff\nCpus_allowed_list:\t" + cpus);
  }

  public FakeSystem withGibAvailable(long gib) {
    return with("proc/meminfo", "MemTotal:  999999999 kB\nMemAvailable:  " + (gib << 20) + " kB");
  }

  /** Each argument is the CPUs of one core, such as "0,4". */
  public FakeSystem withCores(String... cores) {
    for (String siblings : cores) {
      for (String cpu : siblings.split("[,-]")) {
        with(CPU + "cpu" + cpu + "/topology/thread_siblings_list", siblings);
      }
    }
    return this;
  }

  public SystemFiles files() {
    return new SystemFiles(root);
  }

  public Host host() {
    return new Host(files(), Cpus.read(files()), Limits.read(files()), true);
  }
}
