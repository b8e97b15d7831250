package lib.runner.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import lib.cli.Percent;
import lib.results.Meta;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Names;
import lib.stats.Comparison;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what to measure, as typed. {@link Planner} makes sense of them. */
public final class Options {
  @Option(
      names = "--profile",
      paramLabel = "NAME",
      converter = Typed.ProfileName.class,
      description =
          "quick (the default: 2 minutes), full (30 minutes), all (hours), or smoke (does it"
              + " work?).")
  @Nullable Profile profile;

  @Option(
      names = "--workloads",
      paramLabel = "NAME,...",
      arity = "1..*",
      hideParamSyntax = true,
      description = "Cases, families or globs such as 'select*'.")
  List<String> workloads = new ArrayList<>();

  @Option(
      names = "--impls",
      paramLabel = "NAME,...",
      arity = "1..*",
      hideParamSyntax = true,
      description = "Implementations, globs, or a base with tweaks such as virtual+batch.")
  List<String> impls = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "N,...",
      arity = "1..*",
      hideParamSyntax = true,
      description = "CPU counts to sweep.")
  List<String> threads = new ArrayList<>();

  @Option(
      names = "--cpus",
      paramLabel = "CPU,...",
      arity = "1..*",
      hideParamSyntax = true,
      description = "The CPUs to take them from, in order, such as 0,6 or 2-5.")
  List<String> cpus = new ArrayList<>();

  @Option(
      names = "--size",
      paramLabel = "N,...",
      arity = "1..*",
      hideParamSyntax = true,
      description = "Sizes in place of the profile's, such as 10k,1M.")
  List<String> sizes = new ArrayList<>();

  @Option(
      names = "--param",
      paramLabel = "KEY=V1,V2",
      description = "Override or sweep a parameter. rate=auto and work=auto search. Repeatable.")
  List<String> params = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "IMPL",
      description = "Show every cell as a ratio to this implementation, with a verdict.")
  @Nullable String rival;

  @Option(
      names = "--reps",
      paramLabel = "N",
      description = "Exactly N runs for each cell. Default: until its place is known.")
  @Nullable String reps;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Fit the measuring into this time, such as 90s, 10m or 1h.")
  @Nullable String budget;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Measure only the Ith of N shares of the plan. report.java joins them.")
  @Nullable String shard;

  @Option(
      names = "--slice",
      paramLabel = "TIME",
      description =
          "How long a rival runs at a turn. Default: 20ms, where that changes no answer. With 0,"
              + " each runs unbroken.")
  @Nullable String slice;

  @Option(
      names = "--warmup",
      paramLabel = "N",
      description = "The least number of warm-up passes in each run.")
  @Nullable String warmup;

  @Option(names = "--seed", paramLabel = "N", description = "Seeds the order of runs.")
  @Nullable String seed;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "The longest that one run may take. Default: ${DEFAULT-VALUE}.")
  String timeout = "5m";

  @Option(
      names = "--external",
      paramLabel = "NAME=COMMAND",
      description = "Add a program that speaks docs/protocol.md. Repeatable.")
  List<String> externals = new ArrayList<>();

  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      arity = "1..*",
      hideParamSyntax = true,
      description =
          "Jars and class folders for your own scripts, such as 'target/classes:lib/*' or @FILE.")
  List<String> classPath = new ArrayList<>();

  @Option(
      names = "--variant",
      paramLabel = "NAME=JVM_FLAGS",
      description = "Also run each script with these flags, as IMPL+NAME. Repeatable.")
  List<String> variants = new ArrayList<>();

  @Option(names = "--jdk", paramLabel = "NAME=HOME", description = "Likewise, on another JDK.")
  List<String> jdks = new ArrayList<>();

  @Option(
      names = "--dep",
      paramLabel = "NAME=G:A:V",
      description = "Likewise, with another version of a library.")
  List<String> deps = new ArrayList<>();

  @Option(names = "--git-ref", paramLabel = "NAME=REF", description = "Likewise, as of a commit.")
  List<String> gitRefs = new ArrayList<>();

  @Option(
      names = "--classpath-variant",
      paramLabel = "NAME=PATH",
      description = "Likewise, with this in place of --classpath.")
  List<String> classPathVariants = new ArrayList<>();

  @Option(
      names = "--fail-on-regression",
      paramLabel = "PERCENT",
      converter = Percent.class,
      description = "Exit with 3 if a variant is worse than its base by more than this.")
  @Nullable Double thresholdPct;

  @Option(
      names = "--fail-on-unclear",
      description = "Fail unless every variant is the same as its base or faster.")
  boolean failOnUnclear;

  final Path folder;

  /** What these flags gave when the run began, if it is being resumed. */
  final Optional<Meta.Plan> begun;

  public Options() {
    this(Path.of("").toAbsolutePath());
  }

  /** For flags that were typed in that folder. */
  public Options(Path folder) {
    this.folder = folder;
    this.begun = Optional.empty();
  }

  /** For the flags of an interrupted run, which were typed in that folder. */
  public Options(Path folder, Meta.Plan begun) {
    this.folder = folder;
    this.begun = Optional.of(begun);
  }

  /** The folder that relative paths in the flags start from. */
  public Path folder() {
    return folder;
  }

  public Path path(String typed) {
    return Typed.path(typed, folder);
  }

  /** What {@code --classpath} names. */
  public ClassPath classes() throws IOException {
    return ClassPaths.read("--classpath", classPath, folder, _ -> {});
  }

  /** The name of a {@code --git-ref} that has no {@code --classpath-variant} to go with it. */
  public Optional<String> commitWithoutBuild() {
    UnaryOperator<String> name = text -> Names.fold(StringUtils.substringBefore(text, '='));
    List<String> builds = classPathVariants.stream().map(name).toList();
    return gitRefs.stream().map(name).filter(one -> !builds.contains(one)).findFirst();
  }

  public Optional<String> rival() {
    return Optional.ofNullable(rival);
  }

  public Profile profile() {
    return Objects.requireNonNullElse(profile, Profile.QUICK);
  }

  /** Such as {@code full} or {@code full-shard-2-of-4}, for a folder's name. */
  public String kind() {
    return profile()
        + Optional.ofNullable(shard)
            .map(Sharding::parse)
            .map(share -> "-shard-" + share.index() + "-of-" + share.count())
            .orElse("");
  }

  boolean searches() {
    return params.stream().anyMatch(text -> text.matches("(?i)\\s*rate\\s*=\\s*auto[\\s,]*"));
  }

  Optional<Double> gatePct() {
    return Optional.ofNullable(thresholdPct)
        .or(() -> Optional.of(Comparison.DEFAULT_THRESHOLD_PCT).filter(_ -> failOnUnclear));
  }
}
