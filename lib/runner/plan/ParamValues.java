package lib.runner.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.family.Parameter;
import lib.harness.Counts;
import lib.harness.Durations;
import lib.results.BadInput;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Names;
import lib.stats.Lead;
import lib.stats.Load;

/** The values that {@code --param} asks for. Each applies to the cases that have the parameter. */
final class ParamValues {
  private static final Duration MOST_WORK = Duration.ofMillis(1);

  private final Map<String, List<String>> typed = new LinkedHashMap<>();

  ParamValues(List<String> arguments, List<FamilyCase> cases) {
    List<String> known =
        cases.stream()
            .flatMap(ofCase -> ofCase.family().parameters().stream())
            .map(Parameter::name)
            .distinct()
            .toList();
    for (String argument : arguments) {
      var given = Typed.Assignment.parse("--param", "KEY=VALUE", argument);
      String name = Names.fold(given.name());
      if (known.stream().map(Names::fold).noneMatch(name::equals)) {
        throw new BadInput(
            "no chosen case has the parameter '%s'; they have %s"
                .formatted(given.name(), known.isEmpty() ? "none" : String.join(", ", known)));
      }
      typed
          .computeIfAbsent(name, any -> new ArrayList<>())
          .addAll(Typed.items("--param " + name, List.of(given.value())));
    }
  }

  boolean isGiven(String name) {
    return typed.containsKey(name);
  }

  /** How many combinations a case has, found without listing them. */
  double countFor(FamilyCase ofCase) {
    return valuesFor(ofCase).values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
  }

  /** Every combination, each with a value for every parameter of the family. */
  List<Map<String, String>> combinationsFor(FamilyCase ofCase) {
    List<Map<String, String>> combinations = List.of(ofCase.valuesWith(ofCase.declared().params()));
    for (Map.Entry<String, List<String>> swept : valuesFor(ofCase).entrySet()) {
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

  private Map<String, List<String>> valuesFor(FamilyCase ofCase) {
    boolean sweeps = ofCase.family().sweepsParameters();
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (Parameter parameter : ofCase.family().parameters()) {
      List<String> texts = typed.get(Names.fold(parameter.name()));
      if (texts == null && sweeps) {
        if (parameter.words().isEmpty()) {
          throw new BadInput(ofCase.name() + " needs --param " + parameter.name() + "=VALUE");
        }
        values.put(parameter.name(), parameter.words().stream().distinct().toList());
      } else if (texts != null) {
        values.put(
            parameter.name(),
            texts.stream()
                .map(t -> sweeps ? asDeclared(parameter, t) : canonical(parameter, t))
                .distinct()
                .toList());
      }
    }
    if (Works.takesWork(ofCase.family())) {
      refuseMixedWork(values.getOrDefault(Lead.WORK, List.of()));
    }
    return values;
  }

  /** They would have no order. No work at all is both a time and a count. */
  private static void refuseMixedWork(List<String> values) {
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
  }

  private static String asDeclared(Parameter parameter, String text) {
    Stream<String> exact = parameter.words().stream().filter(text::equals);
    Stream<String> alike = parameter.words().stream().filter(text::equalsIgnoreCase);
    return Stream.concat(exact, alike).findFirst().orElse(text);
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
      return Long.toString(Typed.count(flag, text, parameter.least(), parameter.most()));
    }
    if (parameter.equals(Parameter.work()) && nanos >= 0 && nanos <= MOST_WORK.toNanos()) {
      return nanos == 0 ? "0" : Durations.format(nanos);
    }
    throw new BadInput(flag + " takes " + parameter.valuesText() + ", not '" + text + "'");
  }
}
