package lib.runner.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import lib.runner.build.Built;
import lib.runner.catalog.Program;
import lib.runner.host.CpuList;
import lib.runner.plan.Trial;

/** The command line of a run: the pinning, the JVM and its settings, then the protocol. */
public final class Commands {
  private Commands() {}

  public static List<String> of(
      Trial trial, List<Integer> cpus, Built built, boolean hugePages, Path result, Extras extras) {
    List<String> command = new ArrayList<>(extras.wrapper());
    if (!cpus.isEmpty()) {
      command.addAll(List.of("taskset", "-c", CpuList.format(cpus)));
    }
    if (trial.implementation().program() instanceof Program.Script script) {
      command.add(trial.javaHome(script).resolve("bin/java").toString());
      if (!script.jvmDefaults()) {
        command.add("-XX:ErrorFile=" + result.resolveSibling("crash.log"));
      }
      command.addAll(JvmOptions.of(trial, script, built, hugePages));
      command.addAll(extras.jvmOptions());
    }
    int classPath = command.size() + 1;
    command.addAll(built.command());
    extras
        .classesFirst()
        .reversed()
        .forEach(
            first -> command.set(classPath, first + File.pathSeparator + command.get(classPath)));
    command.addAll(protocol(trial, result));
    command.addAll(extras.arguments());
    return command;
  }

  private static List<String> protocol(Trial trial, Path result) {
    List<String> words = new ArrayList<>();
    add(words, "--family", trial.ofCase().familyName());
    add(words, "--size", trial.work().size());
    add(words, "--threads", trial.threads());
    new TreeMap<>(trial.programParams())
        .forEach((name, value) -> add(words, "--param", name + "=" + value));
    trial.implementation().tweaks().forEach(tweak -> add(words, "--tweak", tweak));
    add(words, "--warmup", trial.pace().warmupPasses());
    add(words, "--warmup-ms", trial.pace().warmupMs());
    add(words, "--warmup-max-ms", trial.pace().warmupMaxMs());
    add(words, "--measure-ms", trial.pace().measureMs());
    add(words, "--result", result);
    return words;
  }

  private static void add(List<String> words, String flag, Object value) {
    words.addAll(List.of(flag, value.toString()));
  }
}
