package lib.runner;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.results.JsonFile;
import lib.results.Meta;
import lib.runner.build.Builds;
import lib.runner.build.store.Fingerprint;
import lib.runner.host.CpuList;
import lib.runner.host.Host;
import lib.runner.host.SystemFiles;
import lib.runner.plan.Plan;
import org.apache.commons.io.FileUtils;

/**
 * What resuming needs and the shared files must not name: how the run was started, and with what.
 *
 * @param folder where the command was given
 * @param sources a hash or version for all that was built
 * @param machine facts about the machine
 */
public record ResumeFile(
    List<String> arguments,
    String folder,
    Map<String, String> sources,
    Map<String, String> machine) {
  static final String FILE = "resume.json";

  static final String RUNNER = "the runner";
  private static final String HOST = "the host";

  public ResumeFile {
    JsonFile.require("arguments", arguments);
    JsonFile.require("folder", folder);
    JsonFile.require("sources", sources);
    JsonFile.require("machine", machine);
  }

  static ResumeFile of(List<String> arguments, Plan plan, Builds builds) throws IOException {
    Map<String, String> sources = new TreeMap<>(builds.fingerprint().parts());
    sources.put(RUNNER, runnerKey());
    plan.trials().forEach(trial -> sources.putAll(trial.ofCase().definition().parts()));
    Meta.Machine described = plan.host().describe();
    Map<String, String> machine = new TreeMap<>();
    machine.put(HOST, plan.host().name());
    machine.put("the CPU model", String.valueOf(described.cpuModel()));
    machine.put("the CPUs", CpuList.format(plan.host().cpus().ids()));
    machine.put("the system", described.os() + " " + described.arch());
    machine.put("the memory", described.roundedMemory());
    machine.put("pinning", described.pinned() ? "on" : "off");
    return new ResumeFile(arguments, Path.of("").toAbsolutePath().toString(), sources, machine);
  }

  /** A hash of the classes that decide what is measured. Those of the reports are not in it. */
  private static String runnerKey() throws IOException {
    URL jar = ResumeFile.class.getProtectionDomain().getCodeSource().getLocation();
    SortedMap<String, String> sums = new TreeMap<>();
    try (JarFile classes = new JarFile(FileUtils.toFile(jar))) {
      classes.stream()
          .filter(entry -> entry.getName().matches("lib/(runner|family|results|stats)/.*[^/]"))
          .forEach(entry -> sums.put(entry.getName(), Long.toString(entry.getCrc())));
    }
    return new Fingerprint(sums).key();
  }

  ResumeFile without(Predicate<String> names) {
    Map<String, String> kept = new TreeMap<>(sources);
    kept.keySet().removeIf(names);
    return new ResumeFile(arguments, folder, kept, machine);
  }

  public static ResumeFile read(Path file) throws IOException {
    try {
      return JsonFile.read(file, ResumeFile.class);
    } catch (JsonProcessingException e) {
      throw new BadInput(file + " is damaged: " + JsonFile.problem(e));
    }
  }

  /** Empty unless the set was measured on this host, in a folder that is still there. */
  public static Optional<ResumeFile> ofThisMachine(Path results, String setId) throws IOException {
    PrivateFolder kept = PrivateFolder.of(setId);
    Path ofOldRelease =
        (Files.isDirectory(results) ? results : results.resolveSibling("")).resolve(FILE);
    Optional<Path> file =
        Stream.of(kept.resumeFile(), ofOldRelease).filter(Files::isRegularFile).findFirst();
    if (file.isEmpty()) {
      return Optional.empty();
    }
    String host = Host.read(SystemFiles.find()).name();
    return Optional.of(read(file.get()))
        .filter(
            begun ->
                host.equals(begun.machine.get(HOST)) && Files.isDirectory(Path.of(begun.folder)));
  }

  /** The inputs of these builds that are no longer what they were. */
  public List<String> changesIn(Builds builds) {
    return sourceChanges(new ResumeFile(arguments, folder, builds.fingerprint().parts(), machine));
  }

  /** Each way in which the machine now differs, in words. */
  List<String> machineChanges(ResumeFile now) {
    return machine.entrySet().stream()
        .filter(fact -> !fact.getValue().equals(now.machine.get(fact.getKey())))
        .map(
            f -> "%s (%s, now %s)".formatted(f.getKey(), f.getValue(), now.machine.get(f.getKey())))
        .toList();
  }

  /** The files and tools that are no longer what they were. */
  List<String> sourceChanges(ResumeFile now) {
    return sources.entrySet().stream()
        .filter(was -> !was.getValue().equals(Fingerprint.ABSENT))
        .filter(
            was -> !was.getValue().equals(now.sources.getOrDefault(was.getKey(), was.getValue())))
        .map(Map.Entry::getKey)
        .toList();
  }
}
