package lib.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.runner.build.store.Cache;
import lib.runner.build.store.Home;
import lib.runner.host.Tool;
import lib.runner.plan.Choice;
import lib.runner.plan.ClassPaths;
import lib.runner.plan.Options;
import lib.runner.plan.Values;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flag {@code --build}. It builds the working tree, and each {@code --git-ref} in a checkout of
 * our own.
 */
final class BothBuilds {
  private static final int LAST_LINES = 30;

  /**
   * Takes the repository and a commit. Fetching leaves no trace in the repository, as a worktree
   * would. What an earlier build left goes, since it could hold classes that this commit lacks.
   */
  private static final String CHECK_OUT =
      """
      set -e
      git init --quiet
      git fetch --quiet --force --tags --update-shallow "$0" "$1"
      git -c core.hooksPath=/dev/null checkout --quiet --force --detach "$1"
      git clean --quiet -xdff
      [[ ! -f .gitmodules ]] || git submodule --quiet update --init --recursive
      """;

  @Option(
      names = "--build",
      paramLabel = "COMMAND",
      description =
          "Build the working tree, and its merge base with --git-ref, with this. --classpath is"
              + " read in each.")
  @Nullable String command;

  /** A run that is repeated has its builds already, and its refs are the commits that it had. */
  void make(Options options, boolean mayBuild) throws IOException {
    Choice choice = options.choice;
    if (command == null) {
      return;
    } else if (choice.gitRefs.isEmpty() || choice.classPath.isEmpty()) {
      throw new BadInput(
          "--build needs --git-ref, the other side, and --classpath, what the command builds");
    }
    Path top =
        Path.of(
            git(
                choice.folder,
                "--git-ref needs git, and a repository to run in",
                "rev-parse",
                "--show-toplevel"));
    Path within = top.relativize(choice.folder.toRealPath());
    boolean builds = mayBuild && options.begun.isEmpty();
    for (Values.Named ref : List.copyOf(choice.gitRefs)) {
      String named =
          git(
              top,
              "--git-ref: this repository has no commit '" + ref.value() + "'; fetch it first",
              "rev-parse",
              "--verify",
              "--quiet",
              "--end-of-options",
              ref.value() + "^{commit}");
      String commit =
          options.begun.isPresent()
              ? named
              : git(
                  top,
                  "--git-ref: HEAD and '"
                      + ref.value()
                      + "' share no commit here; fetch more of their history",
                  "merge-base",
                  named,
                  "HEAD");
      Path checkout =
          Home.find()
              .cache()
              .resolve(Cache.CHECKOUTS)
              .resolve(DigestUtils.sha256Hex(top + "\n" + ref.name()).substring(0, 24));
      keep(checkout, top, within, commit, command, builds);
      choice.gitRefs.set(choice.gitRefs.indexOf(ref), new Values.Named(ref.name(), commit));
      Choice there = new Choice();
      there.folder = checkout.resolve(within);
      List<String> entries =
          choice.classPath.stream().map(text -> text.replace(top + "/", checkout + "/")).toList();
      choice.builtCommits.put(
          ref.name(), ClassPaths.read("--classpath in " + ref.name(), entries, there, _ -> {}));
    }
    if (builds) {
      build("the working tree", choice.folder, command);
    }
  }

  /** Builds the commit there, unless that is what the last run left. */
  private static void keep(
      Path checkout, Path top, Path within, String commit, String command, boolean mayBuild)
      throws IOException {
    Cache.use(Files.createDirectories(checkout));
    Cache.trimBeside(checkout);
    Path stamp = checkout.resolve(".git/handoff-built");
    String wanted =
        DigestUtils.sha256Hex(
            String.join(
                "\n",
                commit,
                "" + within,
                command,
                System.getProperty("java.home"),
                "" + Runtime.version()));
    if (Files.exists(stamp) && Files.readString(stamp).equals(wanted)) {
      return;
    } else if (!mayBuild) {
      throw new BadInput("--build: commit " + commit + " is not built now; measure it again");
    }
    Files.deleteIfExists(stamp);
    Tool git = Tool.run(checkout, List.of("bash", "-c", CHECK_OUT, top.toString(), commit));
    if (git.status() != 0 || !Files.isDirectory(checkout.resolve(within))) {
      throw new BadInput(
          "--git-ref: cannot check out this folder as of " + commit + "\n" + git.err().strip());
    }
    build("commit " + commit.substring(0, 12), checkout.resolve(within), command);
    Files.writeString(stamp, wanted);
  }

  private static void build(String what, Path folder, String command) throws IOException {
    System.err.println("Building " + what);
    Tool built = Tool.run(folder, List.of("bash", "-c", "exec 2>&1\n" + command));
    if (built.status() != 0) {
      List<String> lines = built.out().lines().toList();
      throw new BadInput(
          "--build failed in %s, with exit status %d:%n%s"
              .formatted(
                  what,
                  built.status(),
                  String.join(
                      "\n", lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()))));
    }
  }

  private static String git(Path folder, String problem, String... arguments) throws IOException {
    if (Tool.find("git", folder).isPresent()) {
      Tool git = Tool.run(folder, Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
      if (git.status() == 0) {
        return StringUtils.chomp(git.out());
      }
    }
    throw new BadInput(problem);
  }
}
