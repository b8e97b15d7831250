package lib.runner.catalog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lib.cli.Failure;
import lib.results.BadInput;
import lib.results.Tier;
import lib.runner.build.store.Compilers;
import lib.runner.build.store.Home;
import org.apache.commons.io.FilenameUtils;

/** Finds the families, scripts and peers in the checkout. No list names them. */
public final class Discovery {
  /** The script {@code BASE-tuned} also runs {@code BASE+TWEAK}. */
  private static final String TUNED = "-tuned";

  private final Home home;
  private final List<FamilyCase> cases = new ArrayList<>();
  private final List<Implementation> implementations = new ArrayList<>();
  private final List<Tunable> tunables = new ArrayList<>();

  private Discovery(Home home) {
    this.home = home;
  }

  public static Catalog in(Home home) throws IOException {
    Discovery found = new Discovery(home);
    try (Compilers compilers = new Compilers()) {
      for (Path folder : entries(home.root().resolve("workloads"))) {
        found.addFamily(folder, compilers);
      }
    }
    for (Path folder : entries(home.root().resolve("peers"))) {
      found.addPeers(folder);
    }
    return new Catalog(found.cases, found.implementations, found.tunables);
  }

  /** Finds only the scripts of a variant's copy. The cases come from the working tree. */
  public static Catalog scriptsIn(Home home) throws IOException {
    Discovery found = new Discovery(home);
    for (Path folder : entries(home.root().resolve("workloads"))) {
      found.addScripts(folder);
    }
    return new Catalog(List.of(), found.implementations, found.tunables);
  }

  /** The names of a family's cases in a copy, or empty if its definition does not compile. */
  public static Optional<List<String>> caseNamesIn(Home home, String family) throws IOException {
    Path folder = home.root().resolve("workloads").resolve(family);
    try (Compilers compilers = new Compilers()) {
      List<FamilyCase> cases =
          sources(folder).isEmpty() ? List.of() : Definitions.load(home, folder, compilers);
      return Optional.of(cases.stream().map(FamilyCase::name).toList());
    } catch (Failure _) {
      return Optional.empty();
    }
  }

  private static List<Path> sources(Path folder) throws IOException {
    return entries(folder).stream()
        .filter(file -> FilenameUtils.isExtension(file.toString(), "java", "kt"))
        .toList();
  }

  private void addFamily(Path folder, Compilers compilers) throws IOException {
    if (sources(folder).isEmpty()) {
      return;
    }
    for (FamilyCase ofCase : Definitions.load(home, folder, compilers)) {
      refuseSecondCase(ofCase);
      cases.add(ofCase);
    }
    addScripts(folder);
  }

  private void addScripts(Path folder) throws IOException {
    for (Path source : sources(folder)) {
      if (!source.endsWith(Definitions.FILE)) {
        addScript(folder.getFileName().toString(), source);
      }
    }
  }

  private void refuseSecondCase(FamilyCase added) {
    for (FamilyCase known : cases) {
      if (known.name().equalsIgnoreCase(added.name())) {
        throw new BadInput(
            "the families %s and %s both have a case '%s'; rename one in its %s"
                .formatted(known.familyName(), added.familyName(), added.name(), Definitions.FILE));
      }
    }
  }

  private void addScript(String family, Path file) throws IOException {
    String name = FilenameUtils.getBaseName(file.toString());
    if (file.toString().endsWith(".kt") && Files.exists(file.resolveSibling(name + ".java"))) {
      throw new BadInput(
          "%s and %s.java are both the implementation '%s'; rename one"
              .formatted(home.nameOf(file), name, name));
    }
    Header header = Header.read(file);
    List<String> tweaks = header.names("TWEAKS");
    TaskCost task = taskCost(header.name("TASK"), file);
    String scheduler = JvmTweak.SCHEDULER.toString();
    Program.Script bare = new Program.Script(file, List.of());
    Program script = tweaks.contains(scheduler) ? bare.with(JvmTweak.SCHEDULER) : bare;
    Tier tier = tier(header, file);
    for (String choice : header.names("CHOICES")) {
      String[] parts = choice.split(":", 2);
      TaskCost own = parts.length == 2 ? taskCost(Optional.of(parts[1]), file) : task;
      implementations.add(
          new Implementation(name + "+" + parts[0], family, tier, bare, List.of(parts[0]), own));
    }
    if (header.names("CHOICES").isEmpty()) {
      implementations.add(new Implementation(name, family, tier, script, tweaks, task));
    }
    if (name.endsWith(TUNED)) {
      List<String> flags = tweaks.contains("flags") ? header.words("RUNTIME_OPTIONS") : List.of();
      tunables.add(
          new Tunable(
              name.substring(0, name.length() - TUNED.length()),
              family,
              tweaks.stream().filter(tweak -> !tweak.equals(scheduler)).toList(),
              task,
              on -> new Program.Script(file, on.contains("flags") ? List.of() : flags)));
    }
  }

  private Tier tier(Header header, Path file) {
    String declared = header.name("TIER").orElse(header.namesLibrary() ? "library" : "stock");
    String problem = ": //TIER is stock, library, tuned or baseline, not '" + declared + "'";
    return Stream.of(Tier.STOCK, Tier.LIBRARY, Tier.TUNED, Tier.BASELINE)
        .filter(tier -> tier.toString().equals(declared))
        .findFirst()
        .orElseThrow(() -> new BadInput(home.nameOf(file) + problem));
  }

  private void addPeers(Path folder) throws IOException {
    Path manifest = folder.resolve("peers.json");
    if (!Files.isRegularFile(manifest)) {
      return;
    }
    for (PeerEntry entry : PeerEntry.readAll(manifest, home)) {
      if (implementations.stream().anyMatch(known -> takesName(known, entry.name(), folder))) {
        throw new BadInput(
            home.nameOf(manifest) + ": the name '" + entry.name() + "' is already taken");
      }
      // A C++ header and its source file have the same base name, hence distinct().
      entries(folder.resolve(entry.folder())).stream()
          .map(file -> FilenameUtils.getBaseName(file.toString()))
          .distinct()
          .filter(family -> cases.stream().anyMatch(one -> one.familyName().equals(family)))
          .forEach(family -> addPeer(folder, entry, family));
    }
  }

  private static boolean takesName(Implementation known, String name, Path folder) {
    return Names.fold(known.name()).equals(Names.fold(name))
        && !(known.program() instanceof Program.Peer peer && peer.folder().equals(folder));
  }

  private void addPeer(Path folder, PeerEntry entry, String family) {
    String cost = entry.task().getOrDefault(family, entry.task().get("*"));
    TaskCost task = taskCost(Optional.ofNullable(cost), folder);
    Program plain = entry.programIn(folder, List.of());
    implementations.add(
        new Implementation(entry.name(), family, entry.tier(), plain, List.of(), task));
    List<String> tweaks =
        entry.tweaks().entrySet().stream()
            .filter(tweak -> tweak.getValue().contains(family))
            .map(Map.Entry::getKey)
            .toList();
    Tunable tunable =
        new Tunable(entry.name(), family, tweaks, task, on -> entry.programIn(folder, on));
    tunables.add(tunable);
    entry
        .presetsOf(family)
        .forEach((name, wanted) -> tunable.with(name, wanted).ifPresent(implementations::add));
  }

  private TaskCost taskCost(Optional<String> declared, Path where) {
    return declared.map(text -> TaskCost.parse(text, home.nameOf(where))).orElse(TaskCost.DEFAULT);
  }

  /** What a folder holds, without the hidden files that editors leave. */
  private static List<Path> entries(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(e -> !e.getFileName().toString().startsWith(".")).sorted().toList();
    }
  }
}
