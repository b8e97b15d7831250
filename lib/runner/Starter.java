//FILES starter/Definition.java=starter/Definition.txt starter/atomic.java=starter/atomic.txt
//FILES starter/locked.java=starter/locked.txt

package lib.runner;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lib.results.BadInput;
import lib.runner.build.store.Borrowed;
import lib.runner.build.store.Home;
import org.apache.commons.io.IOUtils;

/** {@code --new}: writes a small working family for a user to edit. */
public final class Starter {
  private static final List<String> FILES =
      List.of("Definition.java", "atomic.java", "locked.java");

  private Starter() {}

  /** Returns what to tell the user. */
  public static String write(Bench bench, String name) throws IOException {
    if (!name.matches("[a-zA-Z][\\w-]{0,63}")) {
      throw new BadInput(
          "--new needs a name of letters, digits, '-' and '_', such as cache, not '" + name + "'");
    }
    Path folder = Path.of("workloads", name);
    if (Files.exists(folder)) {
      throw new BadInput(folder + " exists; choose another name");
    }
    if (bench.catalog().cases().stream()
        .anyMatch(
            one -> one.name().equalsIgnoreCase(name) || one.familyName().equalsIgnoreCase(name))) {
      throw new BadInput(
          "there is a family or case named " + name + " already; choose another name");
    }
    Files.createDirectories(folder);
    for (String file : FILES) {
      String template = IOUtils.resourceToString("/starter/" + file, StandardCharsets.UTF_8);
      Files.writeString(folder.resolve(file), template.replace("NAME", name));
    }
    Borrowed.update(Home.find());
    return "Wrote %s in %s. To compare the two scripts:%n  %s --workloads %s"
        .formatted(String.join(", ", FILES), folder, Bench.commandIn(bench.home()), name);
  }
}
