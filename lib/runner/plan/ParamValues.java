package lib.runner.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.family.BenchmarkFamily;
import lib.family.Parameter;
import lib.harness.Counts;
import lib.harness.Durations;
import lib.results.BadInput;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Names;
import lib.stats.Load;
import picocli.CommandLine.TypeConversionException;

/** The values that {@code --param} asks for. Each applies to the cases that have the parameter. */
final class ParamValues {
  private static final Duration MOST_WORK = Duration.ofMillis(1);

  /** For {@code work=auto}. Noise makes a crossover's range wider than a step anyway. */
  private static final List<String> LADDER =
      List.of("100ns", "300ns", "1us", "3us", "10us", "30us");

  private final Map<String, List<String>> typed = new LinkedHashMap<>();

  ParamValues(List<Values.Named> arguments, Selection selection) {
    List<String> known = new ArrayList<>();
    for (FamilyCase ofCase : selection.cases()) {
      ofCase.family().parameters().forEach(parameter -> known.add(parameter.name()));
      selection
          .implementationsOf(ofCase)
          .forEach(
              one -> declaredIn(ofCase, one).ifPresent(params -> known.addAll(params.keySet())));
    }
    for (Values.Named given : arguments) {
      String name = Names.fold(given.name());
      if (known.stream().map(Names::fold).noneMatch(name::equals)) {
        throw new BadInput(
            "no chosen case has the parameter '%s'; they have %s"
                .formatted(
                    given.name(),
                    known.isEmpty() ? "none" : String.join(", ", new LinkedHashSet<>(known))));
      }
      typed
          .computeIfAbsent(name, any -> new ArrayList<>())
          .addAll(List.of(given.value().split(Values.COMMAS, 0)));
    }
  }

  /** How many combinations a case has, found without listing them. */
  double countFor(FamilyCase ofCase, Implementation one) {
    return valuesFor(ofCase, one).values().stream()
        .mapToDouble(List::size)
        .reduce(1, (a, b) -> a * b);
  }

  /** Every combination, each with a value for every parameter. None if its build lacks the case. */
  List<Map<String, String>> combinationsFor(FamilyCase ofCase, Implementation one) {
    if (ofCase.family() instanceof BenchmarkFamily && declaredIn(ofCase, one).isEmpty()) {
      return List.of();
    }
    List<Map<String, String>> combinations = List.of(ofCase.valuesWith(ofCase.declared().params()));
    for (Map.Entry<String, List<String>> swept : valuesFor(ofCase, one).entrySet()) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> combination : combinations) {
        for (String value : swept.getValue()) {
          longer.add(new TreeMap<>(combination));
          longer.getLast().put(swept.getKey(), value);
        }
      }
      combinations = longer;
    }
    return combinations;
  }

  /** A benchmark's {@code @Param} values in one build, all of which are measured. */
  private static Optional<Map<String, List<String>>> declaredIn(
      FamilyCase ofCase, Implementation one) {
    return ofCase.forkIn(one.name(), 1).map(BenchmarkFamily.Fork::params);
  }

  private Map<String, List<String>> valuesFor(FamilyCase ofCase, Implementation one) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    declaredIn(ofCase, one)
        .orElse(Map.of())
        .forEach(
            (name, declared) -> {
              List<String> texts = typed.get(Names.fold(name));
              if (texts == null && declared.isEmpty()) {
                throw new BadInput(ofCase.name() + " needs --param " + name + "=VALUE");
              }
              Stream<String> all =
                  texts == null
                      ? declared.stream()
                      : texts.stream().map(text -> asDeclared(declared, text));
              values.put(name, all.distinct().toList());
            });
    for (Parameter parameter : ofCase.family().parameters()) {
      List<String> texts = typed.get(Names.fold(parameter.name()));
      if (texts != null) {
        List<String> given =
            texts.stream().map(text -> canonical(parameter, text)).distinct().toList();
        values.put(
            parameter.name(), parameter.equals(Parameter.work()) ? amountsOfWork(given) : given);
      }
    }
    return values;
  }

  /** A count such as 1k is spelled out where the declared values are numbers. */
  private static String asDeclared(List<String> declared, String text) {
    boolean numeric = declared.stream().allMatch(value -> value.matches("-?[\\d.]+"));
    return Stream.of(
            declared.stream().filter(text::equals),
            declared.stream().filter(value -> value.strip().equalsIgnoreCase(text)),
            Counts.parse(text).stream()
                .mapToObj(Long::toString)
                .filter(_ -> numeric && !text.matches("[\\d.]+")))
        .flatMap(found -> found)
        .findFirst()
        .orElse(text);
  }

  /** Steps and times would have no order among each other. No work at all is both. */
  private static List<String> amountsOfWork(List<String> values) {
    boolean mixed =
        values.contains(Load.AUTO)
            ? values.size() > 1
            : values.stream()
                    .filter(value -> !value.equals("0"))
                    .map(value -> value.matches("\\d+"))
                    .distinct()
                    .count()
                > 1;
    if (mixed) {
      throw new BadInput("--param work takes steps, times or auto, and only one kind at once");
    }
    return values.contains(Load.AUTO) ? LADDER : values;
  }

  private static String canonical(Parameter parameter, String text) {
    String flag = "--param " + parameter.name();
    if (parameter.words().contains(Names.fold(text))) {
      return Names.fold(text);
    }
    long nanos = Durations.parse(text).orElse(-1);
    if (parameter.isTime() && nanos >= parameter.least() && nanos <= parameter.most()) {
      return Durations.format(nanos);
    }
    if (!parameter.isTime() && parameter.takesNumbers() && Counts.parse(text).isPresent()) {
      try {
        return Long.toString(Values.count(text, parameter.least(), parameter.most()));
      } catch (TypeConversionException e) {
        throw new BadInput(flag + ": " + e.getMessage());
      }
    }
    if (parameter.equals(Parameter.work()) && nanos >= 0 && nanos <= MOST_WORK.toNanos()) {
      return nanos == 0 ? "0" : Durations.format(nanos);
    }
    throw new BadInput(flag + " takes " + parameter.valuesText() + ", not '" + text + "'");
  }
}
