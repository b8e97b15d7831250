import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Metric;
import lib.results.Wording;

/**
 * Production failures in miniature, each with a mended twin. Meanwhile a well-behaved task is
 * started every millisecond, n in all, and its delay decides the outcome.
 *
 * <p>It is a deadlock if no task moved for 2 s; the run is still ok, and has a thread_dump. It is
 * degraded if more than a tenth of the well-behaved tasks were over 25 ms late. thread-cache needs
 * an n of many thousands: a cold JVM falls behind its load at first, which in a short run degrades
 * the remedy too.
 */
public class Definition implements Family {
  private static final List<Failure> HAZARDS =
      List.of(
          new Failure(
              "monitor",
              1000,
              "tasks block inside synchronized, each on its own monitor",
              "a ReentrantLock in place of synchronized"),
          new Failure(
              "monitor-and-lock",
              1000,
              "pinned carriers wait for a lock that is promised to an unmounted thread",
              "no synchronized around the wait"),
          new Failure(
              "native-frame",
              1000,
              "tasks block in a callback from native code",
              "make the native call on an OS thread"),
          new Failure(
              "class-init",
              1000,
              "a class initialiser blocks while other tasks need the class",
              "load outside it, and wait on a future"),
          new Failure(
              "cpu-hog",
              1000,
              "as many tasks as carriers compute and never yield",
              "compute on OS threads"),
          new Failure(
              "thread-cache",
              25_000,
              "40 n threads, a million by default, each fill a per-thread cache",
              "share a pool of buffers"),
          new Failure(
              "event-loop",
              1000,
              "a handler blocks its event loop",
              "wait on a virtual thread, then return to the loop"));

  private static final String OUTCOMES =
      "A well-behaved task starts every millisecond beside each hazard. Degraded means that its p90"
          + " delay was over 25 ms, and deadlock that no task moved for 2 s.";

  private record Failure(String name, long size, String description, String mend) {}

  @Override
  public List<Case> cases() {
    List<Case> cases = new ArrayList<>();
    for (Failure hazard : HAZARDS) {
      cases.add(twin(hazard, hazard.name, hazard.description, "no"));
      cases.add(twin(hazard, hazard.name + "-mended", hazard.mend, "yes"));
    }
    return cases;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        Parameter.choice("hazard", HAZARDS.stream().map(Failure::name).toArray(String[]::new)),
        Parameter.choice("mended", "no", "yes"));
  }

  @Override
  public List<Metric> metrics() {
    return List.of(
        Metric.lowerIsBetter("delay_p90_ns", "p90 delay", Metric.NANOSECONDS).shownInOverview());
  }

  @Override
  public Duration slice() {
    return Duration.ZERO;
  }

  /** Each well-behaved task runs once, unless a deadlock holds it back. */
  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }

  @Override
  public long largestSize() {
    return 100_000;
  }

  @Override
  public long scheduledMillis(Work work) {
    return work.size();
  }

  @Override
  public long liveTasks(Work work) {
    return work.size();
  }

  @Override
  public boolean isHazard() {
    return true;
  }

  @Override
  public boolean byNameOnly() {
    return true;
  }

  private static Case twin(Failure hazard, String name, String description, String mended) {
    return new Case(name, description, Group.OTHER, new Sizes(hazard.size, hazard.size))
        .with(Map.of("hazard", hazard.name, "mended", mended))
        .judgedBy(Figure.LATENCY)
        .onAllCpusOnly()
        .worded(Wording.NONE.ofKind("Hazards").noting(OUTCOMES).curedBy(hazard.mend));
  }
}
