package lib.runner.plan;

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

/** The values that {@code --param} asks for. Each applies to the cases that have the parameter. */
final class ParamValues {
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
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (Parameter parameter : ofCase.family().parameters()) {
      List<String> texts = typed.get(Names.fold(parameter.name()));
      if (texts == null && parameter.sweeps()) {
        if (parameter.words().isEmpty()) {
          throw new BadInput(ofCase.name() + " needs --param " + parameter.name() + "=VALUE");
        }
        values.put(parameter.name(), parameter.words().stream().distinct().toList());
      } else if (texts != null) {
        values.put(
            parameter.name(), texts.stream().map(t -> canonical(parameter, t)).distinct().toList());
      }
    }
    return values;
  }

  private static String canonical(Parameter parameter, String text) {
    if (parameter.sweeps()) {
      Stream<String> exact = parameter.words().stream().filter(text::equals);
      Stream<String> alike = parameter.words().stream().filter(text::equalsIgnoreCase);
      return Stream.concat(exact, alike).findFirst().orElse(text);
    }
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
    throw new BadInput(flag + " takes " + parameter.valuesText() + ", not '" + text + "'");
  }
}
