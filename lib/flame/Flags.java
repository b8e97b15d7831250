package lib.flame;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lib.cli.Cli;
import lib.jmh.Jmh;
import lib.runner.Bench;
import lib.runner.catalog.Names;
import lib.runner.plan.Options;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Flags of run.java as they were typed, to be put together anew for each cell. */
record Flags(Map<String, List<String>> values) {
  static final List<String> OF_VARIANTS =
      List.of("--variant", "--jdk", "--dep", "--git-ref", "--classpath-variant");

  static Flags matchedIn(ParseResult parsed) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    parsed
        .matchedOptions()
        .forEach(one -> values.put(one.longestName(), one.originalStringValues()));
    return new Flags(values);
  }

  /** Those among a whole command's arguments that choose cells. */
  static Flags in(List<String> arguments) {
    return matchedIn(parse(arguments, new Options(), new Jmh()));
  }

  List<String> of(String flag) {
    return values.getOrDefault(flag, List.of());
  }

  /** The values of a flag that takes a list. */
  List<String> items(String flag) {
    return of(flag).stream()
        .flatMap(text -> Stream.of(text.split(",", -1)))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  Flags with(String flag, List<String> others) {
    Map<String, List<String>> changed = new LinkedHashMap<>(values);
    changed.put(flag, others);
    return new Flags(changed);
  }

  /** The implementation's base, if one of these flags makes it. */
  String withoutVariant(String impl) {
    return OF_VARIANTS.stream()
        .flatMap(flag -> of(flag).stream())
        .map(text -> "+" + nameIn(text))
        .filter(impl::endsWith)
        .findAny()
        .map(suffix -> impl.substring(0, impl.length() - suffix.length()))
        .orElse(impl);
  }

  /** With only the variant that makes this implementation, if any does. */
  Flags forOnly(String impl) {
    Flags narrowed = with("--impls", List.of(withoutVariant(impl)));
    for (String flag : OF_VARIANTS) {
      narrowed =
          narrowed.with(
              flag, of(flag).stream().filter(text -> impl.endsWith("+" + nameIn(text))).toList());
    }
    return narrowed;
  }

  Options options(Path typedIn) {
    Options options = new Options(typedIn);
    parse(words(), options, new Jmh());
    return options;
  }

  Bench bench(Path typedIn) throws IOException {
    Jmh jmh = new Jmh();
    Options options = new Options(typedIn);
    parse(words(), options, jmh);
    return jmh.open(options, true);
  }

  private List<String> words() {
    return values.entrySet().stream()
        .flatMap(flag -> flag.getValue().stream().map(value -> flag.getKey() + "=" + value))
        .toList();
  }

  /** Other flags are left out with their values, or a flag that takes a list would take them in. */
  private static ParseResult parse(List<String> words, Options options, Jmh jmh) {
    CommandLine parser = Cli.parser(options).addMixin("jmh", jmh);
    List<String> known = new ArrayList<>();
    boolean isKnown = false;
    for (String word : words) {
      if (word.startsWith("--")) {
        isKnown = parser.getCommandSpec().optionsMap().containsKey(word.split("=", 2)[0]);
      }
      if (isKnown) {
        known.add(word);
      }
    }
    return parser.parseArgs(known.toArray(String[]::new));
  }

  private static String nameIn(String assignment) {
    return Names.fold(StringUtils.substringBefore(assignment, '='));
  }
}
