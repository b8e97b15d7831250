package lib.runner.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lib.cli.Failure;
import lib.results.Format;
import lib.runner.host.Home;
import lib.runner.host.Tool;

/** JBang, run on behalf of one script. A failure names that script. */
record Jbang(Home home, Path script) {
  void build(Path folder, List<String> options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("build", "--build-dir=" + folder));
    arguments.addAll(options);
    arguments.add(script.toString());
    run(arguments);
  }

  /** Reads the header lines and downloads what they name. It builds nothing. */
  JbangInfo info(Path folder) throws IOException {
    String json = run(List.of("info", "tools", "--build-dir=" + folder, script.toString()));
    return Format.JSON.readValue(json, JbangInfo.class);
  }

  /** Downloads an artifact with all that it needs. */
  String classPathOf(String coordinate) throws IOException {
    return run(List.of("info", "classpath", coordinate)).strip();
  }

  Failure doesNotBuild(String why) {
    // Nobody should be led to edit a file in the cache.
    String told = home.isCopy() ? why.replace(home.root() + "/", "") : why;
    return new Failure(home.nameOf(script) + " does not build:\n" + told.strip());
  }

  private String run(List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(home.jbang().toString(), "--quiet"));
    command.addAll(arguments);
    Tool jbang = Tool.run(home.root(), command);
    if (jbang.status() != 0) {
      throw doesNotBuild(jbang.out() + jbang.err());
    }
    return jbang.out();
  }
}
