package lib.report.model;

import java.util.Objects;
import lib.results.Better;
import lib.results.Metric;
import lib.results.Run;

/** A number that each run gives, and how to read it. */
public sealed interface Measure permits CommonMeasure, FamilyMeasure {
  Metric declaration();

  /** Of a run whose status is ok, or NaN if it did not record what this needs. */
  double of(Run run);

  /** The value in the declared unit. */
  default double inUnit(double value) {
    return value;
  }

  default String title() {
    return declaration().title();
  }

  /** Only a measure with a direction is ever a case's figure. */
  default Better better() {
    return Objects.requireNonNull(declaration().better(), title());
  }

  default String format(double value) {
    return Units.of(declaration().unit(), inUnit(value));
  }
}
