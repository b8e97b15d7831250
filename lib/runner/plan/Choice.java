package lib.runner.plan;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Names;
import lib.runner.catalog.Program;
import lib.runner.host.CpuList;
import lib.runner.host.Host;
import lib.runner.host.Tool;
import lib.runner.plan.Values.Named;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose cells, for measuring and profiling alike. */
public final class Choice {
  @Option(
      names = "--workloads",
      paramLabel = "NAME,...",
      arity = "1..*",
      hideParamSyntax = true,
      split = Values.COMMAS,
      converter = Values.Name.class,
      description = "Cases, families or globs such as 'select*'.")
  public List<String> workloads = new ArrayList<>();

  @Option(
      names = "--impls",
      paramLabel = "NAME,...",
      arity = "1..*",
      hideParamSyntax = true,
      split = Values.COMMAS,
      converter = Values.Name.class,
      description = "Implementations, globs, or a base with tweaks such as virtual+batch.")
  public List<String> impls = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "N,...",
      arity = "1..*",
      hideParamSyntax = true,
      split = Values.COMMAS,
      converter = Values.Count.class,
      description = "CPU counts to sweep.")
  public List<Integer> threads = new ArrayList<>();

  @Option(
      names = "--cpus",
      paramLabel = "CPU,...",
      arity = "1..*",
      hideParamSyntax = true,
      split = Values.COMMAS,
      converter = Values.Name.class,
      description = "The CPUs to take them from, in order, such as 0,6 or 2-5.")
  List<String> cpus = new ArrayList<>();

  @Option(
      names = "--size",
      paramLabel = "N,...",
      arity = "1..*",
      hideParamSyntax = true,
      split = Values.COMMAS,
      converter = Values.Size.class,
      description = "Sizes in place of the profile's, such as 10k,1M.")
  public List<Long> sizes = new ArrayList<>();

  @Option(
      names = "--param",
      paramLabel = "KEY=V1,V2",
      converter = Values.Assignment.class,
      description =
          "Override or sweep a parameter. rate=auto searches, and work=auto sweeps. Repeatable.")
  public List<Named> params = new ArrayList<>();

  @Option(
      names = "--warmup",
      paramLabel = "N",
      converter = Values.Passes.class,
      description = "The least number of warm-up passes in each run.")
  @Nullable Integer warmup;

  @Option(
      names = "--external",
      paramLabel = "NAME=COMMAND",
      converter = Values.Assignment.class,
      description = "Add a program that speaks docs/protocol.md. Repeatable.")
  List<Named> externals = new ArrayList<>();

  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      arity = "1..*",
      hideParamSyntax = true,
      description =
          "Jars and class folders for your own scripts, such as 'target/classes:lib/*' or @FILE.")
  public List<String> classPath = new ArrayList<>();

  @Option(
      names = "--variant",
      paramLabel = "NAME=JVM_FLAGS",
      converter = Values.Flags.class,
      description = "Also run each script with these flags, as IMPL+NAME. Repeatable.")
  List<Named> variants = new ArrayList<>();

  @Option(
      names = "--jdk",
      paramLabel = "NAME=HOME",
      converter = Values.Assignment.class,
      description = "Likewise, on another JDK.")
  List<Named> jdks = new ArrayList<>();

  @Option(
      names = "--dep",
      paramLabel = "NAME=G:A:V",
      converter = Values.Assignment.class,
      description = "Likewise, with another version of a library.")
  List<Named> deps = new ArrayList<>();

  @Option(
      names = "--git-ref",
      paramLabel = "[NAME=]REF",
      converter = Values.Ref.class,
      description = "Likewise, as of a commit.")
  public List<Named> gitRefs = new ArrayList<>();

  @Option(
      names = "--classpath-variant",
      paramLabel = "NAME=PATH",
      converter = Values.Assignment.class,
      description = "Likewise, with this in place of --classpath.")
  List<Named> classPathVariants = new ArrayList<>();

  /** Where the flags were typed, and so where relative paths start. */
  public Path folder = Path.of("").toAbsolutePath();

  /** The class path of each commit that was built for this run, by its variant's name. */
  public final Map<String, ClassPath> builtCommits = new HashMap<>();

  /** A shell leaves the ~ of NAME=~/file alone. */
  public Path path(String typed) {
    return folder.resolve(
        typed.replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home"))));
  }

  /** The name of a {@code --git-ref} that has no classes of its own. */
  public Optional<String> commitWithoutBuild() {
    return gitRefs.stream()
        .map(Named::name)
        .filter(
            name ->
                !builtCommits.containsKey(name)
                    && classPathVariants.stream()
                        .noneMatch(one -> one.name().equalsIgnoreCase(name)))
        .findFirst();
  }

  /** The names of the variants that the flags ask for, as they end an implementation's. */
  public List<String> variantNames() {
    return Stream.of(variants, jdks, deps, gitRefs, classPathVariants)
        .flatMap(List::stream)
        .map(one -> "+" + Names.fold(one.name()))
        .toList();
  }

  /** Whether it names programs or paths that shared result files leave out. */
  public boolean namesOwnCode() {
    return !variantNames().isEmpty() || !externals.isEmpty() || !classPath.isEmpty();
  }

  List<Program.External> externalPrograms() {
    return externals.stream().map(this::external).toList();
  }

  private Program.External external(Named given) {
    if (given.name().contains(",") || Names.isGlob(given.name())) {
      throw new BadInput("--external: a name has no comma, * or ?, unlike '" + given.name() + "'");
    }
    List<String> command =
        Files.isRegularFile(folder.resolve(given.value()))
            ? List.of(given.value())
            : Words.of("--external " + given.name(), given.value());
    String program = command.isEmpty() ? "" : command.getFirst();
    if (Tool.find(program, folder).isEmpty()) {
      throw new BadInput(
          "--external %s: '%s' is not an executable file or on PATH"
              .formatted(given.name(), program));
    }
    return new Program.External(given.name(), command, folder);
  }

  /** The machine, cut down to {@code --cpus}, or else to what its quota can keep busy. */
  public Host hostWithin(Host whole) {
    if (cpus.isEmpty()) {
      int all = whole.cpus().count();
      int quota = Math.clamp(whole.limits().cpuQuota().map(Double::intValue).orElse(all), 1, all);
      return whole.on(
          whole.cpus().ids().subList(0, Math.min(all, threads.stream().reduce(quota, Math::max))));
    }
    String text = String.join(",", cpus);
    return whole.on(
        CpuList.parse(text)
            .orElseThrow(
                () ->
                    new BadInput(
                        "--cpus needs CPU numbers such as 0,6 or 2-5, not '" + text + "'")));
  }
}
