package lib.family;

import java.util.List;
import java.util.Map;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Metric;
import lib.results.Wording;

/**
 * A family with fixed parameters and a name.
 *
 * @param params values that replace the defaults of the family's parameters
 * @param sweepsThreads whether the profiles full and all also run it on fewer threads
 */
public record Case(
    String name,
    String description,
    Group group,
    Sizes sizes,
    Map<String, String> params,
    Figure figure,
    boolean sweepsThreads,
    Wording wording) {

  /** A case that is judged by its rate and sweeps the thread count. */
  public Case(String name, String description, Group group, Sizes sizes) {
    this(name, description, group, sizes, Map.of(), Figure.RATE, true, Wording.NONE);
  }

  public Case with(Map<String, String> fixed) {
    return new Case(name, description, group, sizes, fixed, figure, sweepsThreads, wording);
  }

  public Case judgedBy(Figure main) {
    return new Case(name, description, group, sizes, params, main, sweepsThreads, wording);
  }

  /** The metric must have a direction, and be among the family's. */
  public Case judgedBy(Metric own) {
    return judgedBy(new Figure(own.name()));
  }

  public Case onAllCpusOnly() {
    return new Case(name, description, group, sizes, params, figure, false, wording);
  }

  /** With its title, its kind of work, its known causes and all else that the reports say of it. */
  public Case worded(Wording words) {
    return new Case(name, description, group, sizes, params, figure, sweepsThreads, words);
  }

  /** The size in each profile. Aim at passes from 5 ms on the fastest to 1 s on the slowest. */
  public record Sizes(long smoke, long quick, List<Long> full) {
    public Sizes(long smoke, long measured) {
      this(smoke, measured, List.of(measured));
    }
  }
}
