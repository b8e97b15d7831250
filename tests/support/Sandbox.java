package tests.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.results.Format;
import lib.results.Meta;
import lib.results.MetaFile;
import lib.results.RawFile;
import lib.results.Run;
import lib.runner.PrivateFolder;
import lib.runner.build.store.Fingerprint;
import lib.runner.build.store.Home;

/** A folder in which a test runs the real commands, with a machine lock of its own. */
public final class Sandbox {
  public static final Path ROOT = Home.find().root();

  private final Path folder;
  private final Map<String, String> variables = new HashMap<>();
  private List<String> prefix = List.of();
  private boolean byLauncher;

  public Sandbox(Path folder) {
    this.folder = folder;
    variables.put("HANDOFF_LOCK", folder.resolve("lock").toString());
    variables.put("HANDOFF_HOME", ROOT.toString());
    variables.put("XDG_STATE_HOME", folder.resolve("state").toString());
  }

  /** Makes this a checkout of its own, with the harness and these files or folders. */
  public Sandbox withCopyOf(String... paths) throws IOException {
    variables.put("HANDOFF_HOME", folder.toString());
    copy("lib/harness", "lib/harness");
    for (String path : paths) {
      copy(path, path);
    }
    return this;
  }

  /** Makes a git repository of these files and folders as they are now, committed or not. */
  public void commit(String... paths) throws Exception {
    shell("git init --quiet && git add " + String.join(" ", paths));
    shell("git -c user.name=test -c user.email=test@example.com commit --quiet --message=test");
  }

  /** Runs lines of bash, which must all succeed, and returns what they printed. */
  public String shell(String lines) throws Exception {
    Invocation.Ended ended = start(List.of("bash", "-euo", "pipefail", "-c", lines)).await();
    if (ended.status() != 0) {
      throw new AssertionError(lines + "\n" + ended);
    }
    return ended.out();
  }

  /** The {@code run} steps of a GitHub Actions workflow. */
  public List<String> shellSteps(String workflow) throws IOException {
    return Pattern.compile("(?m)^ +run: (?:\\|\\n((?: {10}.*\\n)+)|(.*))")
        .matcher(text(workflow))
        .results()
        .map(step -> step.group(step.group(1) == null ? 2 : 1))
        .toList();
  }

  public Sandbox with(String variable, String value) {
    variables.put(variable, value);
    return this;
  }

  /** Starts the commands through another, such as {@code env} or {@code taskset}. */
  public Sandbox through(String... command) {
    prefix = List.of(command);
    return this;
  }

  /** Starts the commands as a user does, and not as {@link FastRunner} does. */
  public Sandbox byLauncher() {
    byLauncher = true;
    return this;
  }

  public void copy(String fromCheckout, String to) throws IOException {
    Path source = ROOT.resolve(fromCheckout);
    for (Path file : Files.isDirectory(source) ? Fingerprint.sourcesIn(source) : List.of(source)) {
      Path copy = path(to).resolve(source.relativize(file));
      Files.createDirectories(copy.getParent());
      Files.copy(file, copy);
    }
  }

  /** Adds tests/stubs/faulty.java to a family, as an implementation named after its fault. */
  public void addFaulty(String family, String fault) throws IOException {
    String script = Files.readString(ROOT.resolve("tests/stubs/faulty.java"));
    String header = "//RUNTIME_OPTIONS -Dfault=" + fault + "\n";
    Files.writeString(path("workloads/" + family + "/" + fault + ".java"), header + script);
  }

  public void edit(String file, String from, String to) throws IOException {
    String text = Files.readString(path(file));
    if (!text.contains(from)) {
      throw new AssertionError(file + " does not contain " + from);
    }
    Files.writeString(path(file), text.replace(from, to));
  }

  public Path path(String name) {
    return folder.resolve(name);
  }

  /** The value of {@code --external} for tests/stubs/stub.sh, named after its behaviour. */
  public String stub(String behaviour) {
    return "%s='%s' %s '%s'"
        .formatted(behaviour, ROOT.resolve("tests/stubs/stub.sh"), behaviour, folder);
  }

  /** The processes that stubs have been, or have started. */
  public List<Long> stubProcesses() throws IOException {
    Path pids = path("pids");
    return Files.exists(pids)
        ? Files.readAllLines(pids).stream().map(Long::valueOf).toList()
        : List.of();
  }

  /** Runs {@code run.java} with the words of {@code flags}, then {@code more} as they are. */
  public Invocation.Ended run(String flags, String... more) throws Exception {
    return start(flags, more).await();
  }

  public Invocation start(String flags, String... more) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(flags.split(" ")));
    arguments.addAll(List.of(more));
    return start("run.java", arguments);
  }

  /** Runs {@code report.java} with the words of {@code flags}. */
  public Invocation.Ended report(String flags) throws Exception {
    return start("report.java", List.of(flags.split(" "))).await();
  }

  /** Runs {@code flamegraph.java} with the words of {@code flags}. */
  public Invocation.Ended flamegraph(String flags) throws Exception {
    return start("flamegraph.java", List.of(flags.split(" "))).await();
  }

  private Invocation start(String script, List<String> arguments) throws IOException {
    return byLauncher
        ? jbang(ROOT.resolve(script), arguments)
        : start(Stream.concat(FastRunner.command(script).stream(), arguments.stream()).toList());
  }

  public Invocation jbang(Path script, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(arguments);
    command.addAll(0, List.of(ROOT.resolve("jbang").toString(), "--quiet", script.toString()));
    return start(command);
  }

  Invocation start(List<String> command) throws IOException {
    FastTests.refuse("a sandbox's commands");
    variables.putIfAbsent("JAVA_HOME", FastJdk.home().toString());
    return Invocation.start(
        Stream.concat(prefix.stream(), command.stream()).toList(), folder, variables);
  }

  public List<Run> runs(String results) throws IOException {
    return RawFile.read(
        path(results).resolve(Format.RAW),
        warning -> {
          throw new AssertionError(warning);
        });
  }

  public Meta meta(String results) throws IOException {
    return MetaFile.read(path(results).resolve(Format.META));
  }

  /** The name of a file that is kept outside this result folder, for its user alone. */
  public String privateFile(String results, String name) throws IOException {
    return "state/handoff/"
        + PrivateFolder.of(meta(results).setId()).path().getFileName()
        + "/"
        + name;
  }

  public String text(String file) throws IOException {
    return Files.readString(path(file));
  }
}
