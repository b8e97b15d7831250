package tests.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;

/**
 * Skips a test on a machine that lacks a tool. Each asks the machine itself: if the product were
 * asked, a fault in it would pass for a missing tool.
 */
public final class Needs {
  private static final String CPP_LIBRARIES =
      """
      ${CXX:-c++} -std=c++20 ${CXXFLAGS:-} -x c++ -E - <<END
      #include <oneapi/tbb/version.h>
      #include <taskflow/taskflow.hpp>
      #if TF_VERSION < 400000
      #error
      #endif
      END
      """;

  private Needs() {}

  public static void go() {
    tool("Go", "go version");
  }

  public static void goAndRust() {
    go();
    tool("Rust", "command -v cargo && rustc --version");
  }

  public static void everyPeer() {
    goAndRust();
    tool("C++20 with oneTBB and Taskflow 4", CPP_LIBRARIES);
    tool("HPX in HPX_ROOT", "test -d \"$HPX_ROOT/include/hpx\"");
    tool("Boost.Cobalt in BOOST_ROOT", "test -d \"$BOOST_ROOT/include/boost/cobalt\"");
  }

  public static void cpp() {
    tool("C++20", "echo '#include <semaphore>' | ${CXX:-c++} -std=c++20 -x c++ -E -");
  }

  public static void perf() {
    String record = "perf record --event=cpu-clock --no-buildid --no-bpf-event --output=- true";
    tool("c++filt, and a perf that may record", "command -v c++filt && " + record);
  }

  public static void benchstat() {
    tool("benchstat", "command -v benchstat");
  }

  public static void slurm() {
    tool(
        "Slurm, MUNGE, and the right to set a host name of one's own",
        "PATH=$PATH:/usr/sbin; type slurmctld slurmd sbatch munged && unshare --uts true");
  }

  public static void maven() {
    tool("Maven", "command -v mvn");
  }

  public static void pinning() {
    assumeTrue(succeeds("test -r /proc/self/status && taskset -p $$"), "needs Linux and taskset");
  }

  private static void tool(String name, String probe) {
    FastTests.refuse(name);
    assumeTrue(succeeds(probe), "needs " + name);
  }

  private static boolean succeeds(String probe) {
    ProcessBuilder bash = new ProcessBuilder("bash", "-c", probe).redirectErrorStream(true);
    try {
      return bash.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor() == 0;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
