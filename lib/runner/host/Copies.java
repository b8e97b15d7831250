package lib.runner.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.results.BadInput;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;

/** Altered copies of the scripts and what they include, in the cache. The checkout is only read. */
public record Copies(Home home) {
  private static final List<String> FOLDERS = List.of("workloads", "lib");

  /** The full id of the commit that a ref names. */
  public String commitOf(String ref) throws IOException {
    if (Tool.find("git", home.root()).isEmpty() || git("rev-parse", "--git-dir").status() != 0) {
      throw new BadInput("--git-ref needs git, and a clone of Handoff to run in");
    }
    Tool parsed = git("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}");
    if (parsed.status() != 0 || !parsed.out().strip().matches("\\p{XDigit}+")) {
      throw new BadInput("--git-ref: this repository has no commit '" + ref + "'; fetch it first");
    }
    return parsed.out().strip();
  }

  public Home atCommit(String commit) throws IOException {
    return kept(
        commit,
        folder -> {
          Path zip = folder.resolve("commit.zip");
          Tool archive = git("archive", "--output=" + zip, commit, "workloads", "lib");
          if (archive.status() != 0) {
            throw new BadInput(
                "--git-ref: " + commit + " has no scripts: " + archive.err().strip());
          }
          try (FileSystem files = FileSystems.newFileSystem(zip)) {
            PathUtils.copyDirectory(files.getPath("/"), folder);
          }
          Files.delete(zip);
        });
  }

  /** The scripts as they are now, with this {@code GROUP:ARTIFACT} at another version. */
  public Home withVersion(String library, String version) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String name : FOLDERS) {
      try (Stream<Path> tree = Files.walk(home.root().resolve(name))) {
        tree.filter(Files::isRegularFile).forEach(files::add);
      }
    }
    Pattern declared =
        Pattern.compile("(?m)^(//DEPS.*?[\\s,]" + Pattern.quote(library) + ":)[^\\s,:@]+");
    return kept(
        Fingerprint.of(home, files).and(Map.of(library, version)).key(),
        folder -> {
          for (Path file : files) {
            Path copy = folder.resolve(home.nameOf(file));
            PathUtils.createParentDirectories(copy);
            // Latin-1 gives every byte back as it was.
            String text = Files.readString(file, StandardCharsets.ISO_8859_1);
            String altered =
                declared
                    .matcher(text)
                    .replaceAll(line -> Matcher.quoteReplacement(line.group(1) + version));
            Files.writeString(copy, altered, StandardCharsets.ISO_8859_1);
          }
        });
  }

  private Home kept(String key, IOConsumer<Path> filler) throws IOException {
    Path root = home.cache().resolve("copies").resolve(key);
    if (!Files.isDirectory(root)) {
      try (Scratch scratch = Scratch.in(home)) {
        filler.accept(scratch.path());
        scratch.publishAs(root);
      }
    }
    return home.at(root);
  }

  private Tool git(String... arguments) throws IOException {
    return Tool.run(home.root(), Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
  }
}
