package lib.runner.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An installed JDK. */
public record Jdk(Path home, String version) {
  /** Asks the JVM where it lives, since a package's bin/java may be a link or a script. */
  public static Optional<Jdk> of(Path java) throws IOException {
    String settings =
        Tool.run(
                java.resolveSibling(""),
                List.of(java.toString(), "-XshowSettings:properties", "-version"))
            .err();
    Function<String, Optional<String>> property =
        key ->
            settings
                .lines()
                .map(line -> line.strip().split(" = ", 2))
                .filter(sides -> sides.length == 2 && sides[0].equals(key))
                .map(sides -> sides[1])
                .findFirst();
    return property
        .apply("java.home")
        .flatMap(
            home ->
                property
                    .apply("java.runtime.version")
                    .map(version -> new Jdk(Path.of(home), version)));
  }
}
