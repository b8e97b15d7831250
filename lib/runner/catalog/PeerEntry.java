package lib.runner.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import lib.results.BadInput;
import lib.results.JsonFile;
import lib.results.Tier;
import lib.runner.build.store.Home;
import org.jspecify.annotations.Nullable;

/**
 * A program in {@code peers.json}. The file spells these names with underscores.
 *
 * @param folder holds a file for each family that the peer implements, named after the family
 * @param language needed only if the peer's folder is not named after its language
 * @param jit whether it compiles as it runs, and so gets a JVM's warm-up
 * @param task for each family, or {@code *}: the bytes that a live task holds, or os-thread
 * @param tweaks the families that each tweak applies to. A run is passed just those that apply, and
 *     must report them
 * @param buildTweaks those that need a build of their own
 * @param heapTweaks those with which it holds HANDOFF_HEAP_BYTES of memory
 * @param presets names for sets of tweaks. One runs where at least one of its tweaks applies
 * @param presetFamilies the only families that a preset runs in
 */
record PeerEntry(
    String name,
    Tier tier,
    String folder,
    @Nullable String language,
    boolean jit,
    Map<String, String> task,
    Map<String, List<String>> tweaks,
    List<String> buildTweaks,
    List<String> heapTweaks,
    Map<String, List<String>> presets,
    Map<String, List<String>> presetFamilies) {
  private static final String NAME = "[a-z0-9][a-z0-9_-]*";

  PeerEntry {
    task = task == null ? Map.of() : task;
    tweaks = tweaks == null ? Map.of() : tweaks;
    buildTweaks = buildTweaks == null ? List.of() : buildTweaks;
    heapTweaks = heapTweaks == null ? List.of() : heapTweaks;
    presets = presets == null ? Map.of() : presets;
    presetFamilies = presetFamilies == null ? Map.of() : presetFamilies;
  }

  static List<PeerEntry> readAll(Path manifest, Home home) throws IOException {
    String where = home.nameOf(manifest);
    List<PeerEntry> entries;
    try {
      entries =
          JsonFile.readList(
              manifest, PeerEntry.class, DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY);
    } catch (JsonProcessingException e) {
      throw new BadInput(where + " is no list of programs: " + JsonFile.problem(e));
    }
    if (entries.stream().anyMatch(PeerEntry::isIncomplete)) {
      throw new BadInput(where + ": each program needs a name, a tier and a folder");
    }
    for (PeerEntry entry : entries) {
      if (entry.language != null && !entry.language.matches(NAME)) {
        throw new BadInput(where + ": a language is a name such as cpp, not " + entry.language);
      }
      if (!Files.isDirectory(manifest.resolveSibling(entry.folder))) {
        throw new BadInput(where + ": there is no folder " + entry.folder);
      }
    }
    return entries;
  }

  private static boolean isIncomplete(PeerEntry entry) {
    return entry.name == null || entry.tier == null || entry.folder == null;
  }

  Program programIn(Path peers, List<String> tweaksOn) {
    List<String> compiledIn = tweaksOn.stream().filter(buildTweaks::contains).toList();
    String written = Objects.requireNonNullElse(language, peers.getFileName().toString());
    return new Program.Peer(peers, written, name, compiledIn, heapTweaks, jit);
  }

  Map<String, List<String>> presetsOf(String family) {
    Map<String, List<String>> offered = new TreeMap<>(presets);
    offered
        .keySet()
        .removeIf(preset -> !presetFamilies.getOrDefault(preset, List.of(family)).contains(family));
    return offered;
  }
}
