package lib.runner.catalog;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.results.JvmFlag;
import lib.results.Tier;
import lib.runner.build.store.Home;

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
    Program.Script base = (Program.Script) program;
    ClassPath classes = change.ownClassPath().orElse(base.classPath());
    Program script =
        new Program.Script(
            file,
            base.withheldOptions(),
            base.jvmTweaks(),
            Optional.of(change),
            base.jvmDefaults(),
            classes);
    return new Implementation(name + "+" + change.name(), family, tier, script, tweaks, task);
  }

  /** This script as {@code NAME+defaults}, if it is in the stock tier. */
  public Optional<Implementation> onJvmDefaults() {
    if (tier != Tier.STOCK || !(program instanceof Program.Script script)) {
      return Optional.empty();
    }
    Program bare =
        new Program.Script(
            script.file(), List.of(), Set.of(), Optional.empty(), true, script.classPath());
    return Optional.of(new Implementation(name + "+defaults", family, tier, bare, tweaks, task));
  }

  /** This script as {@code NAME+TWEAK}, if it is a script with the runner's flags. */
  public Optional<Implementation> with(JvmTweak tweak) {
    if (!(program instanceof Program.Script script) || script.jvmDefaults()) {
      return Optional.empty();
    }
    Tier tuned = tier == Tier.BASELINE ? tier : Tier.TUNED;
    Stream<String> asTweak =
        tweak == JvmTweak.SCHEDULER ? Stream.of(tweak.toString()) : Stream.of();
    List<String> all = Stream.concat(tweaks.stream(), asTweak).distinct().toList();
    return Optional.of(
        new Implementation(name + "+" + tweak, family, tuned, script.with(tweak), all, task));
  }

  /** This script, with a user's classes. */
  public Implementation with(ClassPath classes) {
    Program.Script bare = (Program.Script) program;
    Program script =
        new Program.Script(
            bare.file(),
            bare.withheldOptions(),
            bare.jvmTweaks(),
            bare.change(),
            bare.jvmDefaults(),
            classes);
    return new Implementation(name, family, tier, script, tweaks, task);
  }

  /** Whether it stands for a script that only the other side of a {@code --git-ref} has. */
  public boolean isDeleted() {
    return program instanceof Program.Script script && !Files.exists(script.file());
  }

  public boolean hasJvmDefaults() {
    return program instanceof Program.Script script && script.jvmDefaults();
  }

  /** Whether it takes all of its heap at the start, whatever it then needs. */
  public boolean holdsHeap() {
    return program instanceof Program.Script
        || (program instanceof Program.Peer peer
            && tweaks.stream().anyMatch(peer.heapTweaks()::contains));
  }

  /** The size that its variant's flags give the heap at the start. */
  public Optional<Long> addedHeapMib() {
    List<String> flags =
        program instanceof Program.Script script ? script.addedOptions() : List.of();
    return JvmFlag.sizeIn(flags, JvmFlag.FIRST_HEAP)
        .or(() -> JvmFlag.sizeIn(flags, JvmFlag.HEAP_LIMIT))
        .map(JvmFlag.HeapSize::mib);
  }

  public Optional<Change> change() {
    return program.change();
  }

  /** The implementation that it is a variant of. */
  public Optional<String> base() {
    return change().map(change -> name.substring(0, name.lastIndexOf('+')));
  }

  /** Whether a user added it, or laid their own over a shipped one. */
  public boolean isAdded(Home home) {
    Path file =
        switch (program) {
          // A variant's file may be in another copy of the checkout.
          case Program.Script script ->
              home.root().resolve("workloads", family).resolve(script.file().getFileName());
          case Program.Peer peer -> peer.folder().resolve("peers.json");
          case Program.External _ -> home.root();
        };
    return !Shipped.lists(home.nameOf(file)) || (home.overlay().isPresent() && home.isUsers(file));
  }
}
