import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Cause;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * Clients share 0..n-1, and send each index over loopback TCP to a server that echoes it.
 *
 * <p>A client writes an index as 8 big-endian bytes, reads the echo, then counts and sums it. Each
 * connection has a client task and a server task. The server listens on an ephemeral port of
 * 127.0.0.1, and both ends set TCP_NODELAY. Connecting is off the clock, and connections may serve
 * many passes. The first client times its exchanges 0, 17, 34 and so on.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "requests and replies of 8 bytes over loopback TCP";
    Sizes sizes = new Sizes(200, 10_000);
    Cause pollers =
        new Cause(
            List.of("platform", "go", "tokio"),
            List.of("virtual"),
            "The JDK polls a virtual thread's sockets on a thread of its own, which must then wake"
                + " a carrier.",
            Metrics.SWITCHES_PER_OP,
            1.5,
            0.2);
    Wording words =
        Wording.titled("TCP, {connections} connections")
            .counting("round trips")
            .ofKind("TCP round trips")
            .explainedBy(pollers);
    return List.of(
        new Case("socket", description, Group.WAITING, sizes).worded(words).onAllCpusOnly(),
        new Case("socket-64", description + ", on 64 connections at once", Group.WAITING, sizes)
            .with(Map.of("connections", "64"))
            .worded(words)
            .onAllCpusOnly());
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.count("connections", 1, 1, 10_000));
  }

  @Override
  public long leastHeapMib() {
    return SMALL_HEAP_MIB;
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }

  @Override
  public long liveTasks(Work work) {
    return 2 * work.count("connections");
  }
}
