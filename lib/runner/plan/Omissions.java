package lib.runner.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lib.cli.Failure;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Suite;
import lib.runner.build.Builds;
import lib.runner.build.Toolchains;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;

/** What the machine, the builds and trial runs have shown cannot or need not be measured. */
public final class Omissions {
  private static final String FAILED = "the build failed; name one in --impls to see why";

  private final Options options;
  private final Map<String, List<Implementation>> leftOut = new LinkedHashMap<>();
  final Map<Implementation, String> skipped = new HashMap<>();
  final Set<Cell> untouched = new HashSet<>();
  final List<Suite.Reached> reached = new ArrayList<>();
  long tracedMs;
  private final List<String> notes = new ArrayList<>();

  public Omissions(Options options) {
    this.options = options;
  }

  /** Leaves out those that lack their toolchain. One that is named is an error. */
  public void checkToolchains(List<Implementation> all, Toolchains toolchains) {
    for (Implementation one : all) {
      Optional<String> remedy = toolchains.missingFor(one.program());
      if (remedy.isPresent() && isNamed(one)) {
        throw new BadInput(one.name() + " cannot be built: " + remedy.get());
      }
      remedy.ifPresent(why -> leaveOut(one, why));
    }
  }

  /** The same for those whose builds failed. */
  public void checkBuilds(List<Implementation> all, Builds builds) {
    for (Implementation one :
        all.stream().filter(it -> builds.failures().containsKey(it.program())).toList()) {
      if (one.program() instanceof Program.Script && options.gatePct().isPresent()) {
        throw new Failure(
            one.name()
                + " does not build, so the gate cannot judge it; choose the others with --impls");
      } else if (isNamed(one)) {
        throw new Failure(one.name() + " does not build, and --impls names it");
      }
      leaveOut(one, FAILED);
    }
  }

  private boolean isNamed(Implementation one) {
    return options.choice.impls.stream().anyMatch(one.name()::equalsIgnoreCase);
  }

  public void leaveOut(Implementation one, String reason) {
    leftOut.computeIfAbsent(reason, _ -> new ArrayList<>()).add(one);
  }

  /** Its cells stay in the results, as skipped. */
  public void skip(Implementation one, String reason) {
    skipped.put(one, reason);
  }

  /** Records which changed code a variant's benchmark runs. With none, it is not measured. */
  public void traced(Cell variant, List<String> changed) {
    if (changed.isEmpty()) {
      untouched.add(variant);
    } else {
      reached.add(new Suite.Reached(variant, changed));
    }
  }

  public void tookToTrace(Duration time) {
    tracedMs += time.toMillis();
  }

  public void note(String text) {
    notes.add(text);
  }

  public boolean keeps(Implementation one) {
    return leftOut.values().stream().noneMatch(those -> those.contains(one));
  }

  /** The earlier notes, and one for each reason. Refuses to go on if nothing is left. */
  public List<String> addedTo(List<String> earlier, boolean nothingIsLeft) {
    List<String> all = new ArrayList<>(earlier);
    leftOut.forEach(
        (reason, those) -> all.add("left out " + Selection.names(those) + ": " + reason));
    all.addAll(notes);
    if (nothingIsLeft && !leftOut.isEmpty()) {
      throw new BadInput("nothing is left to run: " + String.join("; ", all));
    }
    return all;
  }
}
