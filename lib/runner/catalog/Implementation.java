package lib.runner.catalog;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  /** This script as the variant {@code NAME+CHANGE}, built from that file. */
  public Implementation changed(Change change, Path file) {
    Program script =
        new Program.Script(file, ((Program.Script) program).withheldOptions(), Optional.of(change));
    return new Implementation(name + "+" + change.name(), family, tier, script, tweaks, task);
  }

  public Optional<Change> change() {
    return program.change();
  }

  /** The implementation that it is a variant of. */
  public Optional<String> base() {
    return change().map(change -> name.substring(0, name.lastIndexOf('+')));
  }
}
