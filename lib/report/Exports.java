package lib.report;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import lib.results.BadInput;
import picocli.CommandLine.Option;

/** The flag {@code --export}, shared by run.java and report.java. */
public final class Exports {
  @Option(
      names = "--export",
      paramLabel = "FORMAT,...",
      description = "Also write jmh (jmh.json), benchstat (benchstat.txt) or comment (comment.md).")
  List<String> typed = new ArrayList<>();

  public Set<Export> chosen() {
    Set<Export> chosen = EnumSet.noneOf(Export.class);
    for (String list : typed) {
      for (String name : list.strip().split("\\s*,\\s*", 0)) {
        chosen.add(
            Stream.of(Export.values())
                .filter(one -> one.name().equalsIgnoreCase(name) || one.file.equals(name))
                .findFirst()
                .orElseThrow(
                    () ->
                        new BadInput(
                            "--export takes jmh, benchstat and comment, not '" + name + "'")));
      }
    }
    return chosen;
  }
}
