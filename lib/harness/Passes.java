package lib.harness;

import java.util.Optional;

/** Runs passes one at a time, and insists that they all give the same answer. */
final class Passes {
  final Job job;
  final ThreadGuard guard = new ThreadGuard();
  Meter meter = new Meter();
  private final Workload workload;
  private Optional<Answer> agreed = Optional.empty();

  Passes(Job job, Workload workload) {
    this.job = job;
    this.workload = workload;
  }

  /** Runs one pass and returns the nanoseconds it took. */
  long time() throws Exception {
    long clockBefore = meter.clockNanos;
    job.beginPass();
    guard.passBegins();
    Pass pass = workload.prepare(job);
    refuseUnreadSettings();
    meter.start();
    Answer answer = pass.run();
    meter.stop();
    for (AutoCloseable leftover : job.leftovers.reversed()) {
      leftover.close();
    }
    job.leftovers.clear();
    if (!job.isShortened()) {
      guard.wholePassEnded();
    }
    if (job.refusal.isPresent()) {
      throw new Skip(job.refusal.get());
    }
    if (agreed.isPresent() && !agreed.get().equals(answer)) {
      throw new Disagreement("passes disagree: " + agreed.get() + ", then " + answer);
    }
    agreed = Optional.of(answer);
    return meter.clockNanos - clockBefore;
  }

  /** Forgets all that the passes so far have recorded and used. */
  void forgetWarmup() {
    job.forgetWarmup();
    meter = new Meter();
  }

  Answer answer() {
    return agreed.orElseThrow();
  }

  /** Caps the size of later passes. Their answer is not compared with that of earlier ones. */
  void limitSize(long limit) {
    job.sizeLimit = limit;
    agreed = Optional.empty();
  }

  void refuseUnreadSettings() {
    for (String name : job.request.params().keySet()) {
      if (!job.paramsRead.contains(name)) {
        throw new Skip("has no parameter '" + name + "'");
      }
    }
    for (String name : job.request.tweaks()) {
      if (name.equals("scheduler") && !Boolean.getBoolean("handoff.scheduler")) {
        throw new Skip("the tweak 'scheduler' needs its agent, and JDK 21 or 25");
      }
      // These two are the JVM's command line, which no script has to read.
      boolean ofJvm = name.equals("flags") || name.equals("scheduler");
      if (!job.tweaksInForce.contains(name) && !(ofJvm && job.tweak(name))) {
        throw new BadRequest("unknown tweak '" + name + "'");
      }
    }
  }

  static final class Disagreement extends RuntimeException {
    private static final long serialVersionUID = 1;

    Disagreement(String message) {
      super(message);
    }
  }
}
