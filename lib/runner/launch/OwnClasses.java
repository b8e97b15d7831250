package lib.runner.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import lib.results.BadInput;
import lib.runner.build.Builds;
import lib.runner.build.store.Scratch;
import lib.runner.catalog.Change;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.plan.Omissions;
import lib.runner.plan.Pace;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Checks, before anything is measured, that it is the user's classes that will be. */
public final class OwnClasses {
  private OwnClasses() {}

  /**
   * Leaves out the variants of {@code --classpath-variant} that load nothing from it.
   *
   * @throws BadInput if that is all of them
   */
  public static void check(Plan plan, Launcher launcher, Omissions omitted)
      throws IOException, InterruptedException {
    Map<Implementation, List<Trial>> variants =
        plan.variants().stream()
            .filter(trial -> trial.skipReason().isEmpty())
            .filter(trial -> trial.implementation().change().orElse(null) instanceof Change.Classes)
            .collect(groupingBy(Trial::implementation, LinkedHashMap::new, toList()));
    List<Implementation> idle = new ArrayList<>();
    for (Map.Entry<Implementation, List<Trial>> variant : variants.entrySet()) {
      if (!anyLoadsFromClassPath(variant.getValue(), launcher)) {
        idle.add(variant.getKey());
      }
    }
    String names =
        idle.stream()
            .map(one -> one.base().orElseThrow() + " in " + one.family())
            .distinct()
            .collect(joining(", "));
    // Another shard may have the scripts that do.
    if (!idle.isEmpty() && idle.size() == variants.size() && plan.shard().isEmpty()) {
      throw new BadInput(
          "--classpath-variant would change nothing: no class is loaded from it by "
              + names
              + "; choose the scripts that use your classes with --workloads");
    }
    idle.forEach(
        one ->
            omitted.leaveOut(
                one, "in " + one.family() + ", it loads no class from --classpath-variant"));
  }

  /** Only a run can tell, since a driver or a provider is loaded without being named. */
  private static boolean anyLoadsFromClassPath(List<Trial> trials, Launcher launcher)
      throws IOException, InterruptedException {
    Set<Map<String, String>> tried = new HashSet<>();
    for (Trial trial : trials) {
      if (tried.add(trial.programParams()) && loadsFromClassPath(trial, launcher)) {
        return true;
      }
    }
    return false;
  }

  /** The JVM's option for a line {@code CLASS source: PLACE} on each class that it loads. */
  public static String loggingTo(Path log) {
    return "-Xlog:class+load:file=\"" + log + "\":none:filecount=0";
  }

  private static boolean loadsFromClassPath(Trial trial, Launcher launcher)
      throws IOException, InterruptedException {
    try (Scratch scratch = Scratch.in(launcher.home())) {
      Path log = scratch.path().resolve("classes.log");

      try {
        launcher.launch(
            trial.paced(Pace.COLD), new Extras(List.of(), List.of(loggingTo(log)), List.of()));
      } catch (NoSample failed) {
        // The measured runs will report why.
        return true;
      }
      Set<Path> own = new HashSet<>();
      for (ClassPath.Entry entry :
          ((Program.Script) trial.implementation().program()).classPath().entries()) {
        own.add(entry.path().toRealPath());
      }
      return Files.readString(log)
          .lines()
          .map(line -> StringUtils.substringAfter(line, " source: file:"))
          .distinct()
          .map(source -> Path.of(URLDecoder.decode(source.replace("+", "%2B"), UTF_8)))
          .anyMatch(own::contains);
    }
  }

  /**
   * A line for each of the user's jars or folders that hides classes of a script or its library.
   */
  public static List<String> clashes(Plan plan, Builds builds) throws IOException {
    Set<String> lines = new LinkedHashSet<>();
    Map<Path, SortedSet<String>> known = new HashMap<>();
    for (Program program : plan.programs().stream().distinct().toList()) {
      if (program instanceof Program.Script script) {
        for (ClassPath.Entry entry : script.classPath().entries()) {
          for (Path jar : builds.get(program).jars()) {
            SortedSet<String> both = new TreeSet<>(classesIn(jar, known));
            both.retainAll(classesIn(entry.path(), known));
            if (!both.isEmpty()) {
              lines.add(
                  "%s and %s both have %s%s, and yours is the one that runs"
                      .formatted(
                          entry.name(),
                          jar.getFileName(),
                          both.first(),
                          both.size() > 1 ? " and " + (both.size() - 1) + " more" : ""));
            }
          }
        }
      }
    }
    return List.copyOf(lines);
  }

  private static SortedSet<String> classesIn(Path place, Map<Path, SortedSet<String>> known)
      throws IOException {
    SortedSet<String> classes = known.get(place);
    if (classes == null) {
      classes = new TreeSet<>();
      for (String file : filesIn(place)) {
        if (file.endsWith(".class") && !file.contains("-")) {
          classes.add(FilenameUtils.removeExtension(file).replace('/', '.'));
        }
      }
      known.put(place, classes);
    }
    return classes;
  }

  private static List<String> filesIn(Path place) throws IOException {
    if (Files.isDirectory(place)) {
      try (Stream<Path> tree = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
        return tree.map(file -> place.relativize(file).toString()).toList();
      }
    }
    if (place.toString().endsWith(".pom")) {
      return List.of();
    }
    try (ZipFile jar = new ZipFile(place.toFile())) {
      return jar.stream().map(ZipEntry::getName).toList();
    }
  }
}
