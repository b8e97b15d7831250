package tests.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.runner.build.Built;
import lib.runner.build.store.Scratch;
import lib.runner.host.Tool;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * This JDK, with the JDK's classes that the harness needs in its default class-data archive. The
 * tests start several hundred scripts, whose flags are the runner's to choose, and loading those
 * classes is a third of what a tiny run costs.
 */
public final class FastJdk {
  private static final Path REAL = Path.of(System.getProperty("java.home"));

  /** A JVM finds its home from the real paths of these, so a link to them would not do. */
  private static final Predicate<String> COPIED =
      Pattern.compile("javac?|lib(jvm|jli)\\..*").asMatchPredicate();

  private static final Predicate<String> OF_THE_JDK =
      Pattern.compile("^((@\\S+ )?(java|javax|jdk|sun|com/sun)/|@lambda-form-invoker)")
          .asPredicate();

  private static @Nullable Path home;

  private FastJdk() {}

  public static synchronized Path home() throws IOException {
    if (home == null) {
      String name = "jdk-" + DigestUtils.sha1Hex(REAL + " " + Runtime.version());
      Path folder = Plans.BENCH.home().cache().resolve("tests").resolve(name);
      if (!Files.isDirectory(folder)) {
        try (Scratch scratch = Scratch.in(Plans.BENCH.home())) {
          mirrorInto(scratch.path());
          archiveClasses(scratch.path());
          scratch.publishAs(folder);
        }
      }
      home = folder.toRealPath();
    }
    return home;
  }

  private static void mirrorInto(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(REAL)) {
      for (Path file : files.toList()) {
        Path mirrored = folder.resolve(REAL.relativize(file));
        String name = file.getFileName().toString();
        if (Files.isDirectory(file) && !Files.isSymbolicLink(file)) {
          Files.createDirectories(mirrored);
        } else if (COPIED.test(name)) {
          Files.copy(file, mirrored);
        } else if (!name.equals("classes.jsa")) {
          Files.createSymbolicLink(mirrored, file);
        }
      }
    }
  }

  private static void archiveClasses(Path jdk) throws IOException {
    Built script = FastRunner.build("workloads/channel/virtual.java");
    List<String> training = new ArrayList<>(script.jvmOptions());
    training.add("-XX:DumpLoadedClassList=loaded");
    training.addAll(script.command());
    training.addAll(List.of("--size 100 --warmup-ms 0 --measure-ms 0 --result result".split(" ")));
    java(jdk, training);

    List<String> classes = new ArrayList<>(Files.readAllLines(REAL.resolve("lib/classlist")));
    classes.addAll(Files.readAllLines(jdk.resolve("loaded")));
    // Each list numbers its classes from 0.
    Stream<String> names = classes.stream().map(line -> line.replaceFirst(" id: \\d+$", ""));
    Files.write(jdk.resolve("archived"), names.filter(OF_THE_JDK).distinct().toList());
    // The archived graph of modules serves only a JVM with the same options for them.
    List<String> dump = new ArrayList<>(script.jvmOptions());
    dump.addAll(List.of("-Xshare:dump", "-XX:+UseG1GC", "-XX:SharedClassListFile=archived"));
    java(jdk, dump);
  }

  private static void java(Path jdk, List<String> arguments) throws IOException {
    String java = jdk.resolve("bin/java").toString();
    Tool ended = Tool.run(jdk, Stream.concat(Stream.of(java), arguments.stream()).toList());
    if (ended.status() != 0) {
      throw new AssertionError(ended);
    }
  }
}
