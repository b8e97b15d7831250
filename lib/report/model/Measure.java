package lib.report.model;

import java.util.Objects;
import lib.results.Better;
import lib.results.Figure;
import lib.results.Metric;
import lib.results.Run;

/** A number that each run gives, and how to read it. */
public sealed interface Measure permits CommonMeasure, FamilyMeasure, ScoreMeasure {
  Metric declaration();

  /** The value in a run whose status is ok, or NaN if the run did not record it. */
  double of(Run run);

  /** Converts a value from {@link #of} to the declared unit. */
  default double inUnit(double value) {
    return value;
  }

  default String title() {
    return declaration().title();
  }

  /** Whether higher or lower is better. Every measure that is a case's figure declares this. */
  default Better better() {
    return Objects.requireNonNull(declaration().better(), title());
  }

  default String format(double value) {
    return Units.of(declaration().unit(), inUnit(value));
  }

  /** Whether it is a rate, or a time that follows from one. */
  default boolean isSpeed() {
    return this == CommonMeasure.RATE || this instanceof ScoreMeasure;
  }

  /** Turns "times better" into a ratio of values, by inverting it where lower is better. */
  default double multiple(double timesBetter) {
    return better() == Better.HIGHER ? timesBetter : 1 / timesBetter;
  }

  /** Its name within a sentence, such as {@code memory}. */
  default String noun() {
    if (declaration().unit().equals(Metric.BYTES) && this instanceof CommonMeasure) {
      return this == CommonMeasure.HEAP_BYTES_PER_TASK ? "live heap" : "memory";
    }
    return declaration().name().equals(Figure.FAILURES.name()) ? "failures" : title();
  }

  /** A ratio as text: {@code 0.760×} for a rate, or {@code 3.80× the memory} for other measures. */
  default String times(double timesBetter) {
    String number = Units.times(multiple(timesBetter));
    return this == CommonMeasure.RATE || number.isEmpty() ? number : number + " the " + noun();
  }

  /** The interval that goes with {@link #times}, or empty. */
  default String timesBetween(double low, double high) {
    double one = multiple(low);
    double other = multiple(high);
    return Double.isNaN(one + other)
        ? ""
        : Units.plain(Math.min(one, other)) + " – " + Units.plain(Math.max(one, other));
  }
}
