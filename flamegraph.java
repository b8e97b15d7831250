//JAVA 25+
//SOURCES lib/flame/Flames.java
//RUNTIME_OPTIONS -XX:TieredStopAtLevel=1
//MAIN flamegraph

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import lib.cli.Cli;
import lib.cli.Standard;
import lib.flame.Event;
import lib.flame.Flames;
import lib.flame.Targets;
import lib.runner.Interrupts;
import lib.runner.ResultFolder;
import lib.runner.host.MachineLock;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Profiles cells, and draws a flame graph for each. */
@Command(
    name = "handoff-flamegraph",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Draws a flame graph for each cell: those of the quick profile, unless told.",
    footer = {
      "",
      "Examples (in a checkout, handoff-flamegraph is ./jbang flamegraph.java):",
      "  handoff-flamegraph --workloads spsc --impls virtual --jfr",
      "  handoff-flamegraph --variant zgc=-XX:+UseZGC --diff virtual,virtual+zgc",
      "  handoff-flamegraph --results results/mine --event alloc"
    })
@SuppressWarnings("try") // The machine's lock is held, not used.
class flamegraph implements Callable<Integer> {
  @Mixin Targets targets = new Targets();

  @Option(
      names = "--event",
      paramLabel = "EVENT",
      description = "cpu (the default), wall, alloc or lock.")
  Event event = Event.CPU;

  @Option(
      names = "--jfr",
      description = "Use the JDK's flight recorder, which keeps virtual threads' stacks whole.")
  boolean jfr;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the graphs go. Default: flame-TIMESTAMP in --results, or in results.")
  @Nullable Path out;

  @Mixin Standard standard = new Standard();

  public static void main(String[] args) {
    new Interrupts().exitAfter(() -> Cli.execute(new flamegraph(), args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Flames flames = new Flames(event, jfr);
    Path folder = Objects.requireNonNullElse(out, targets.home(ResultFolder.namedAfter("flame")));
    try (MachineLock _ = MachineLock.take("profiling into " + folder.toAbsolutePath())) {
      return flames.draw(targets, folder);
    }
  }
}
