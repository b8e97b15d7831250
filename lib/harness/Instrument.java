package lib.harness;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** A tool that counts and times work by itself, in stretches. Its work has no answer to check. */
public interface Instrument {
  /** What a stretch is for. One that is {@code LAST} also ends the work. */
  enum Phase {
    WARMUP,
    TIMED,
    LAST
  }

  /** What the tool measured, with any further rates, which become the run's metrics. */
  record Stretch(long ops, double nanos, Map<String, Double> rates) {}

  /** Makes the tool for a job. */
  interface Maker {
    Instrument make(Job job) throws Exception;
  }

  /** Present if it cannot be cut into turns. */
  Optional<OwnStretches> ownStretches();

  /** Runs for about so long, or else for its own length. */
  Stretch run(Phase phase, OptionalLong nanos) throws Exception;
}
