package lib.report.model;

import lib.results.Metric;
import lib.results.Run;

/** A metric that a family records under its own name. */
public record FamilyMeasure(Metric declaration) implements Measure {
  public String name() {
    return declaration.name();
  }

  @Override
  public double of(Run run) {
    return run.metrics().getOrDefault(name(), Double.NaN);
  }
}
