package tests.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Compiles benchmarks as a user's build does, into folders of a sandbox. */
public record JmhBuilds(Sandbox sandbox, String version) {
  private static final Map<String, String> LIBRARIES = new HashMap<>();

  public JmhBuilds(Sandbox sandbox) {
    this(sandbox, "1.37");
  }

  /** Each source is a public class of the package {@code b}. Returns the class path. */
  public String of(String name, String options, String... sources) throws Exception {
    Path folder = Files.createDirectories(sandbox.path(name + "-src"));
    for (String source : sources) {
      String type =
          Pattern.compile("class (\\w+)")
              .matcher(source)
              .results()
              .findFirst()
              .orElseThrow()
              .group(1);
      Files.writeString(
          folder.resolve(type + ".java"),
          "package b; import org.openjdk.jmh.annotations.*; " + source);
    }
    sandbox.shell(
        "'%s/bin/javac' -J-XX:TieredStopAtLevel=1 -proc:full %s -cp '%s' -d %s %s-src/*.java"
            .formatted(System.getProperty("java.home"), options, libraries(), name, name));
    return name + ":" + libraries();
  }

  public String libraries() throws Exception {
    synchronized (LIBRARIES) {
      if (!LIBRARIES.containsKey(version)) {
        Path empty =
            Files.writeString(
                sandbox.path("Empty.java"),
                "//DEPS org.openjdk.jmh:jmh-generator-annprocess:" + version + "\n");
        LIBRARIES.put(
            version,
            sandbox
                .shell(
                    "'%s/jbang' --quiet info classpath --deps-only '%s'"
                        .formatted(Sandbox.ROOT, empty))
                .strip());
      }
      return LIBRARIES.get(version);
    }
  }
}
