package lib.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import lib.results.BadInput;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The flags that say which JMH benchmarks are judged and by what, for run.java and report.java. */
public final class ScoreFlags {
  @Option(
      names = "--exclude",
      paramLabel = "PATTERN",
      converter = Regex.class,
      description = "Leave out the JMH benchmarks that match, as JMH's -e does. Repeatable.")
  List<Pattern> excluded = new ArrayList<>();

  @Option(
      names = "--score",
      paramLabel = "NAME",
      description = "Judge the JMH benchmarks that have this counter by it. More is better.")
  @Nullable String score;

  public List<Pattern> excluded() {
    return List.copyOf(excluded);
  }

  public Optional<String> score() {
    return Optional.ofNullable(score).map(String::strip);
  }

  /** Reads a pattern for benchmarks' names. */
  public static final class Regex implements ITypeConverter<Pattern> {
    @Override
    public Pattern convert(String text) {
      try {
        return Pattern.compile(text);
      } catch (PatternSyntaxException e) {
        throw new BadInput(
            "benchmarks are chosen by a regular expression, as in JMH, and '%s' is none: %s"
                .formatted(text, e.getDescription()));
      }
    }
  }
}
