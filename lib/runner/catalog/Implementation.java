package lib.runner.catalog;

import java.util.List;
import lib.results.Tier;

/** One way to do the work of one family: a program, and the tweaks it is started with. */
public record Implementation(
    String name, String family, Tier tier, Program program, List<String> tweaks, TaskCost task) {

  static Implementation of(Program.External external, String family) {
    return new Implementation(
        external.name(), family, Tier.EXTERNAL, external, List.of(), TaskCost.DEFAULT);
  }

  public Implementation runBy(Program another) {
    return new Implementation(name, family, tier, another, tweaks, task);
  }
}
