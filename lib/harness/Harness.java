//JAVA 21+
//DEPS org.hdrhistogram:HdrHistogram:2.2.2
//SOURCES *.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

package lib.harness;

import java.util.stream.Stream;

/** What a workload script's {@code main} calls. It speaks the protocol of docs/protocol.md. */
public final class Harness {
  private Harness() {}

  /** Warms the workload up, times whole passes of it, reports, and ends the process. */
  public static void run(String[] args, Workload workload) {
    execute(args, workload, Timing::measure);
  }

  /** Warms up with short passes and times a single one, for work that follows a schedule. */
  public static void runOnce(String[] args, Workload workload) {
    execute(args, workload, Timing::measureOnce);
  }

  /** Makes a single pass with no warm-up, for what can happen only once in a JVM. */
  public static void runCold(String[] args, Workload workload) {
    execute(args, workload, Timing::timeOne);
  }

  /** Measures one pass for the memory its tasks hold when it calls {@link Job#allParked}. */
  public static void runParked(String[] args, Workload workload) {
    execute(args, workload, Footprint::measure);
  }

  /** {@link #runParked} with no warm-up, for OS threads: warming would leave cached stacks. */
  public static void runParkedCold(String[] args, Workload workload) {
    execute(args, workload, Footprint::measureCold);
  }

  /** Has a tool that times work by itself, such as JMH, warm up and take turns as a pass would. */
  public static void runInstrument(String[] args, Instrument.Maker maker) {
    Workload none =
        job -> {
          throw new IllegalStateException("an instrument makes no passes");
        };
    execute(args, none, (passes, outcome) -> Stretches.measure(maker, passes, outcome));
  }

  /**
   * For a script whose tweaks include the scheduler, which only the runner can put in place.
   * Started alone with all its tweaks, it is refused, and told to use these flags of the runner.
   */
  public static void requireScheduler(String[] args, String flags) {
    boolean choosesTweaks =
        Stream.of(args).anyMatch(word -> word.matches("--tweak(=.*)?|--help|-h"));
    if (!choosesTweaks && !Boolean.getBoolean("handoff.scheduler")) {
      System.err.println(
          "error: alone, this script lacks its scheduler. To measure it, run: ./jbang run.java "
              + flags);
      System.err.println(
          "To run it alone with no scheduler, name the tweaks to use, such as --tweak flags.");
      System.exit(2);
    }
  }

  private interface Method {
    void measure(Passes passes, Outcome outcome) throws Exception;
  }

  private static void execute(String[] args, Workload workload, Method method) {
    // Linking getrusage takes 0.2 s, which another CPU can spend while this one reads the request.
    Thread.ofPlatform().daemon().start(Rusage::now);
    // End the run if any task throws, or the tasks that wait for it would hang.
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> abort(failure));
    if (Boolean.getBoolean(LockWatch.PROPERTY)) {
      Thread.ofPlatform().daemon().start(Task.orFail(LockWatch::watch));
    }
    try {
      Request request = Request.parse(args);
      // A variant or a script's own option takes precedence.
      System.getProperties()
          .putIfAbsent("jdk.virtualThreadScheduler.parallelism", "" + request.threads());
      measure(request, workload, request.verify() ? Timing::verify : method).publish();
    } catch (BadRequest e) {
      System.err.println("error: " + e.getMessage());
      System.exit(2);
    } catch (Exception e) {
      abort(e);
    }
    System.exit(0);
  }

  private static Outcome measure(Request request, Workload workload, Method method)
      throws Exception {
    Job job = new Job(request);
    Outcome outcome = new Outcome(request);
    Passes passes = new Passes(job, workload);
    String mostThreads = System.getenv("HANDOFF_MOST_THREADS");
    if (mostThreads != null) {
      passes.guard.watch(Long.parseLong(mostThreads), skip -> skipAtOnce(request, skip));
    }
    try {
      method.measure(passes, outcome);
      outcome.succeed(job);
    } catch (Skip skip) {
      outcome.end("skipped", skip);
    } catch (Passes.Disagreement disagreement) {
      outcome.end("invalid", disagreement);
    }
    return outcome;
  }

  private static synchronized void skipAtOnce(Request request, Skip skip) {
    Outcome outcome = new Outcome(request);
    outcome.end("skipped", skip);
    Task.orFail(outcome::publish).run();
    Runtime.getRuntime().halt(0);
  }

  private static synchronized void abort(Throwable failure) {
    try {
      failure.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }
}
