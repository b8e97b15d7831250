package tests.support;

import java.io.IOException;
import java.util.List;
import lib.runner.Bench;
import lib.runner.host.Tool;

/** Builds what several tests use. JBangs that download or build the same thing at once collide. */
public final class SharedBuilds {
  private static final List<String> STARTED_BY_JBANG =
      List.of("run.java", "report.java", "flamegraph.java", "workloads/channel/virtual.java");

  private static final String EVERY_PROGRAM =
      "--workloads *,service,hazards --impls * --dep old=org.jctools:jctools-core:3.3.0";

  /** The others are built by the one test that needs them. */
  private static final List<String> EVERYDAY_PROGRAMS =
      List.of(
          "--workloads * --impls virt?al,g?",
          "--workloads spsc --impls jctools --dep old=org.jctools:jctools-core:3.3.0");

  private SharedBuilds() {}

  public static void make(boolean forRelease) throws IOException {
    Bench bench = Plans.BENCH;
    for (String script : STARTED_BY_JBANG) {
      Tool jbang =
          Tool.run(Sandbox.ROOT, List.of(bench.home().jbang().toString(), "build", script));
      if (jbang.status() != 0) {
        throw new AssertionError(script + " does not build:\n" + jbang.err());
      }
    }
    for (String flags : forRelease ? List.of(EVERY_PROGRAM) : EVERYDAY_PROGRAMS) {
      bench.build(bench.draft(Plans.options(flags)).programs());
    }
    FastRunner.SCRIPTS.forEach(FastRunner::command);
  }
}
