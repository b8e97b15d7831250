package lib.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.results.Code;
import lib.results.Format;
import lib.runner.build.store.Home;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.catalog.Shipped;
import lib.runner.catalog.Sources;
import lib.runner.host.Tool;

/** Finds each implementation's files for the reports. Only a shipped file's text is kept. */
final class MeasuredCode {
  private final Home home;
  private final Map<String, String> texts = new TreeMap<>();

  private MeasuredCode(Home home) {
    this.home = home;
  }

  static Code of(Home home, List<Implementation> implementations) throws IOException {
    var code = new MeasuredCode(home);
    Map<String, Map<String, List<String>>> files = new TreeMap<>();
    for (Implementation one : implementations) {
      files.computeIfAbsent(one.family(), _ -> new TreeMap<>()).put(one.name(), code.namesOf(one));
    }
    return new Code(
        commitOf(home.overlay().map(Home.Overlay::shipped).orElse(home.root())), files, code.texts);
  }

  private List<String> namesOf(Implementation one) throws IOException {
    Home builtIn = one.change().map(change -> change.builtIn(home)).orElse(home);
    List<String> names = new ArrayList<>();
    for (Path file : filesOf(one)) {
      String name = builtIn.nameOf(file);
      if (!name.startsWith("workloads/") && !name.startsWith("peers/")) {
        continue;
      }
      boolean isShipped = Shipped.isUnchanged(builtIn, file);
      if (isShipped) {
        texts.put(name, Files.readString(file));
      }
      names.add(isShipped || !Shipped.lists(name) ? name : name + " (not as shipped)");
    }
    return names;
  }

  private static List<Path> filesOf(Implementation one) throws IOException {
    return switch (one.program()) {
      case Program.Script script ->
          one.isDeleted() ? List.of() : Sources.neededBy(script.file()).files();
      case Program.Peer peer -> filesOf(peer, one.family());
      case Program.External _ -> List.of();
    };
  }

  /** The file that is named after the family, its helpers, and one that is named after the peer. */
  private static List<Path> filesOf(Program.Peer peer, String family) throws IOException {
    String folder =
        Format.JSON
            .readTree(peer.folder().resolve("peers.json").toFile())
            .valueStream()
            .filter(entry -> entry.path("name").asText().equals(peer.name()))
            .map(entry -> entry.path("folder").asText())
            .findFirst()
            .orElse(".");
    List<Path> files =
        filesIn(peer.folder().resolve(folder), Pattern.quote(family) + "(_\\w+)?\\.\\w+");
    return Stream.concat(
            files.stream(), filesIn(peer.folder(), Pattern.quote(peer.name()) + "\\.\\w+").stream())
        .toList();
  }

  private static List<Path> filesIn(Path folder, String pattern) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(file -> String.valueOf(file.getFileName()).matches(pattern))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }

  /** Empty for an installed copy, or without git. */
  private static String commitOf(Path root) throws IOException {
    if (!Files.exists(root.resolve(".git")) || Tool.find("git", root).isEmpty()) {
      return "";
    }
    String commit = Tool.run(root, List.of("git", "rev-parse", "--short", "HEAD")).out().strip();
    List<String> status =
        List.of(
            "git",
            "--no-optional-locks",
            "status",
            "--porcelain",
            "-uno",
            "lib",
            "workloads",
            "peers");
    if (!commit.matches("\\p{XDigit}+")) {
      return "";
    }
    return Tool.run(root, status).out().isBlank() ? commit : commit + " with changes";
  }
}
