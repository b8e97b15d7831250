package lib.report.model;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.results.Benchmark;
import lib.results.Meta;
import lib.results.Run;
import lib.results.Tier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * An implementation in one result set: a column of the tables.
 *
 * @param base the implementation that it is a variant of
 */
public record Contender(
    ReportedSet set, String impl, @Nullable Tier tier, String language, Optional<String> base) {
  /** JVM languages first, then by language, tier (stock to tuned), name and result set. */
  public static final Comparator<Contender> ORDER =
      Comparator.comparing((Contender one) -> !one.isJvm())
          .thenComparing(one -> one.isJvm() ? "" : one.language())
          .thenComparing(one -> Objects.requireNonNullElse(one.tier(), Tier.EXTERNAL))
          .thenComparing(Contender::impl)
          .thenComparingInt(one -> one.set().index());

  /** How {@code meta.json} begins the name of a user's jar among the versions. */
  private static final String CLASS_PATH = "--classpath: ";

  private static final Set<String> JVM_LANGUAGES = Set.of("java", "kotlin");

  /** Takes its description from {@code meta.json}, or else infers it from its runs. */
  public static Contender of(ReportedSet set, String impl, List<Run> runs) {
    Meta.ImplInfo info = set.impls().get(impl);
    if (info != null) {
      Optional<String> base = Optional.ofNullable(info.variant()).map(Meta.Variant::base);
      return new Contender(set, impl, info.tier(), info.language(), base);
    }
    Tier tier = runs.stream().map(Run::tier).filter(Objects::nonNull).findFirst().orElse(null);
    Optional<String> base = runs.stream().flatMap(run -> run.base().stream()).findFirst();
    return new Contender(set, impl, tier, guessLanguage(impl, runs), base);
  }

  private static String guessLanguage(String impl, List<Run> runs) {
    return switch (stem(impl)) {
      case Benchmark.JMH, "platform", "virtual", "forkjoin", "fibers" -> "java";
      case "go" -> "go";
      case "tokio" -> "rust";
      default -> runs.stream().anyMatch(Contender::namesCollector) ? "java" : "";
    };
  }

  private static boolean namesCollector(Run run) {
    return run.reading() != null && run.reading().gc() != null;
  }

  /** The name up to the first + or -: tokio for tokio-tuned and for tokio+batch. */
  private static String stem(String impl) {
    return impl.split("[+-]", 2)[0];
  }

  /** The name without any {@code +tweak}: tokio-tuned for tokio-tuned+ring. */
  public String untweaked() {
    return impl.split("\\+", 2)[0];
  }

  public Optional<Meta.Variant> variant() {
    return set.implInfo(impl).map(Meta.ImplInfo::variant);
  }

  public boolean isJvm() {
    return JVM_LANGUAGES.contains(language);
  }

  /** Whether it is a JVM without the runner's flags. */
  public boolean hasJvmDefaults() {
    return set.implInfo(impl).filter(Meta.ImplInfo::jvmDefaults).isPresent();
  }

  public boolean isBaseline() {
    return tier == Tier.BASELINE || (tier == null && impl.equals("sequential"));
  }

  /** Older results do not record this, so {@code platform} is also recognised by its name. */
  public boolean usesOsThreads() {
    return stem(impl).equals("platform")
        || set.implInfo(impl).filter(Meta.ImplInfo::osThreads).isPresent();
  }

  public String languageName() {
    return switch (language) {
      case "java" -> "Java";
      case "kotlin" -> "Kotlin";
      case "go" -> "Go";
      case "rust" -> "Rust";
      case "cpp" -> "C++";
      default -> language;
    };
  }

  /** Such as {@code Rust, tuned}. */
  public String kind() {
    return Stream.of(languageName(), tierName())
        .filter(word -> !word.isEmpty())
        .distinct()
        .collect(joining(", "));
  }

  public String tierName() {
    return tier == null ? "" : tier.toString();
  }

  public String label() {
    String name = set.isSuite() ? buildName() : impl;
    return set.tag().isEmpty() ? name : name + " [" + set.tag() + "]";
  }

  /** Its name in a sentence. The base of a variant keeps its label, which the variant's repeats. */
  public String title() {
    return knownName().map(name -> name + label().substring(impl.length())).orElse(label());
  }

  /** Its name at the start of a sentence, or over a column. */
  public String heading() {
    return knownName().isPresent() ? StringUtils.capitalize(title()) : title();
  }

  private Optional<String> knownName() {
    return Glossary.name(impl)
        .filter(
            _ ->
                set.impls().values().stream()
                    .noneMatch(one -> one.variant() != null && one.variant().base().equals(impl)));
  }

  public boolean isTuned() {
    return tier == Tier.TUNED;
  }

  /** The name of the stock runtime that it is a tuned form of. */
  public String stock() {
    return Glossary.stock(untweaked()).orElse(stem(impl));
  }

  /** All of a suite's implementations are JMH, so what tells them apart is the build. */
  private String buildName() {
    if (!impl.equals(Benchmark.JMH)) {
      return impl.substring(impl.indexOf('+') + 1);
    }
    Set<String> varied =
        set.impls().values().stream()
            .flatMap(info -> Stream.ofNullable(info.variant()))
            .map(Meta.Variant::flag)
            .collect(toSet());
    Map<String, String> versions = set.meta().map(Meta::versions).orElse(Map.of());
    List<String> jars =
        versions.keySet().stream().filter(key -> key.startsWith(CLASS_PATH)).toList();
    if (varied.isEmpty()) {
      return set.results().name();
    } else if (varied.equals(Set.of("git-ref"))) {
      return "working tree";
    }
    // Two builds of one project often have the same file name.
    String jar = jars.size() == 1 ? jars.getFirst().substring(CLASS_PATH.length()) : "";
    long alike = versions.keySet().stream().filter(key -> key.endsWith(": " + jar)).count();
    return varied.equals(Set.of("classpath-variant")) && alike == 1 ? jar : "base";
  }
}
