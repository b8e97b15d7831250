package lib.runner.build.store;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.runner.host.Tool;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** Altered copies of the scripts and what they include, in the cache. The checkout is only read. */
public record Copies(Home home) {
  static final String FOLDER = "copies";

  /**
   * A shell script that takes a folder, a commit and paths, and writes those files to the folder.
   * It uses its own index, so the repository is not changed. git archive would leave out what is
   * marked export-ignore.
   */
  private static final String CHECK_OUT =
      """
      set -eo pipefail
      export GIT_INDEX_FILE=$0/index
      git -c core.splitIndex=false -c core.hooksPath=/dev/null read-tree "$1"
      git ls-files -z -- "${@:2}" | git checkout-index -z --stdin --prefix="$0/files/"
      """;

  /** The full id of the commit that a ref names. */
  public String commitOf(String ref) throws IOException {
    if ((home.isCopy() && home.overlay().isEmpty())
        || Tool.find("git", home.root()).isEmpty()
        || git("rev-parse", "--git-dir").status() != 0) {
      throw new BadInput("--git-ref needs git, and a repository with a workloads folder to run in");
    }
    Tool parsed = git("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}");
    if (parsed.status() != 0 || !parsed.out().strip().matches("\\p{XDigit}+")) {
      throw new BadInput("--git-ref: this repository has no commit '" + ref + "'; fetch it first");
    }
    return parsed.out().strip();
  }

  /** In a user's own repository, only their scripts are as of the commit. */
  public Home atCommit(String commit) throws IOException {
    if (home.overlay().isEmpty()) {
      return kept("at-" + commit, folder -> unpack(commit, folder, "workloads", "lib"));
    }
    try (Scratch own = Scratch.in(home)) {
      // A commit without the folder is not an error: it just has none of the user's scripts.
      if (!git("ls-tree", commit, "workloads").out().isBlank()) {
        unpack(commit, own.path(), "workloads");
      }
      Home.Overlay overlay = home.overlay().get();
      return merged(
          overlay.shipped(),
          Optional.of(own.path()),
          filesOf(overlay.generated(), Optional.of(commit)));
    }
  }

  private void unpack(String commit, Path folder, String... paths) throws IOException {
    try (Scratch scratch = Scratch.in(home)) {
      Tool written =
          Tool.run(
              repository(),
              List.of(
                  ArrayUtils.insert(
                      0, paths, "bash", "-c", CHECK_OUT, "" + scratch.path(), commit)));
      // Git writes whole paths, and this folder may lie deep in its repository.
      String prefix = StringUtils.chomp(git("rev-parse", "--show-prefix").out());
      for (String path : paths) {
        Path tree = scratch.path().resolve("files").resolve(prefix + path);
        if (written.status() != 0 || !Files.exists(tree)) {
          String why = written.status() == 0 ? "it lacks " + path : written.err().strip();
          throw new BadInput("--git-ref: " + commit + " has no scripts: " + why);
        }
        Files.move(tree, folder.resolve(path));
      }
    }
  }

  /** The scripts as they are now, with this {@code GROUP:ARTIFACT} at another version. */
  public Home withVersion(String library, String version) throws IOException {
    Pattern declared =
        Pattern.compile("(?m)^(//DEPS.*?[\\s,]" + Pattern.quote(library) + ":)[^\\s,:@]+");
    SortedMap<String, String> files = read(home.root(), "workloads", "lib");
    files.replaceAll(
        (name, text) ->
            declared
                .matcher(text)
                .replaceAll(line -> Matcher.quoteReplacement(line.group(1) + version)));
    return kept(files);
  }

  /** The shipped files and these scripts, for a command that was typed in that folder. */
  public Home with(Home.Generated scripts, Path typedIn) throws IOException {
    Path shipped = home.overlay().map(Home.Overlay::shipped).orElse(home.root());
    Optional<Home.Generated> generated = Optional.of(scripts);
    Path root = merged(shipped, Optional.empty(), filesOf(generated, Optional.empty())).root();
    return new Home(
        root,
        home.cache(),
        home.jbang(),
        Optional.of(new Home.Overlay(shipped, typedIn, generated)));
  }

  private static Map<String, String> filesOf(
      Optional<Home.Generated> generated, Optional<String> commit) throws IOException {
    Map<String, String> files = new TreeMap<>();
    if (generated.isPresent()) {
      generated
          .get()
          .files(commit)
          .forEach((name, text) -> files.put(generated.get().folder() + name, text));
    }
    return files;
  }

  /** A copy of the shipped files with the user's scripts and peers laid over them. */
  Home merged(Path shipped, Optional<Path> own, Map<String, String> generated) throws IOException {
    SortedMap<String, String> files = read(shipped, "workloads", "lib", "peers");
    if (own.isPresent()) {
      var theirs = read(own.get(), ownFoldersIn(own.get(), shipped).toArray(String[]::new));
      theirs.values().removeIf(Borrowed::isUnedited);
      files.putAll(theirs);
    }
    files.putAll(generated);
    return kept(files);
  }

  /** The user's folders to lay over the shipped ones. Unrelated folders in peers/ are ignored. */
  static List<String> ownFoldersIn(Path own, Path shipped) throws IOException {
    List<Path> folders = new ArrayList<>(List.of(own.resolve("workloads")));
    if (Files.isDirectory(own.resolve("peers"))) {
      try (Stream<Path> peers = Files.list(own.resolve("peers"))) {
        peers
            .filter(
                peer ->
                    Files.exists(peer.resolve("peers.json"))
                        || Files.isDirectory(shipped.resolve(own.relativize(peer).toString())))
            .forEach(folders::add);
      }
    }
    return folders.stream()
        .filter(Files::isDirectory)
        .map(own::relativize)
        .map(Path::toString)
        .toList();
  }

  /** Each file's text by its name. Latin-1 gives every byte back as it was. */
  private static SortedMap<String, String> read(Path root, String... folders) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    for (String folder : folders) {
      if (Files.isDirectory(root.resolve(folder))) {
        for (Path file : Fingerprint.sourcesIn(root.resolve(folder))) {
          files.put(
              root.relativize(file).toString(),
              Files.readString(file, StandardCharsets.ISO_8859_1));
        }
      }
    }
    return files;
  }

  private Home kept(SortedMap<String, String> files) throws IOException {
    return kept(
        new Fingerprint(files).key(),
        folder -> {
          for (Map.Entry<String, String> file : files.entrySet()) {
            Path copy = folder.resolve(file.getKey());
            PathUtils.createParentDirectories(copy);
            Files.writeString(copy, file.getValue(), StandardCharsets.ISO_8859_1);
          }
        });
  }

  private Home kept(String key, IOConsumer<Path> filler) throws IOException {
    Path root = home.cache().resolve(FOLDER).resolve(key);
    if (!Seal.holds(root)) {
      try (Scratch scratch = Scratch.in(home)) {
        filler.accept(scratch.path());
        scratch.publishAs(root);
      }
    }
    return home.at(root);
  }

  private Tool git(String... arguments) throws IOException {
    return Tool.run(repository(), Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
  }

  private Path repository() {
    return home.overlay().map(Home.Overlay::own).orElse(home.root());
  }
}
