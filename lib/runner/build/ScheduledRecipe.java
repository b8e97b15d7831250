package lib.runner.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.cli.Failure;
import lib.runner.build.store.Compilers;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Sources;

/** Builds a script, and the agent that puts its virtual threads on our scheduler. */
record ScheduledRecipe(Recipe script, Home home, Compilers compilers) implements Recipe {
  private static final String AGENT = "lib/tuned/carriers/Agent.java";
  private static final String JAR = "handoff-scheduler.jar";

  private static final Object BUILDING_AGENT = new Object();

  @Override
  public String name() {
    return script.name() + " with the scheduler";
  }

  @Override
  public String downloads() throws IOException {
    return script.downloads();
  }

  @Override
  public Optional<Built> cached() throws IOException {
    Optional<JarCache.Entry> agent = agent().find();
    return script.cached().flatMap(built -> agent.map(jar -> with(jar, built)));
  }

  @Override
  public void build() throws IOException {
    synchronized (BUILDING_AGENT) {
      if (agent().find().isEmpty()) {
        agent().fill(this::compileAgentInto);
      }
    }
    if (script.cached().isEmpty()) {
      script.build();
    }
  }

  private JarCache agent() {
    if (!Files.exists(source())) {
      throw new Failure(script.name() + " cannot have the scheduler: its checkout lacks " + AGENT);
    }
    return new JarCache(home, source(), ClassPath.NONE);
  }

  private Path source() {
    return home.root().resolve(AGENT);
  }

  private static Built with(JarCache.Entry agent, Built built) {
    List<String> options = new ArrayList<>(built.jvmOptions());
    options.add("-Xbootclasspath/a:" + agent.jar());
    options.addAll(agent.launch().options());
    return new Built(
        options,
        built.command(),
        built.versions(),
        built.from().and(agent.from().parts()),
        built.jars());
  }

  private JarCache.Compiled compileAgentInto(Path folder) throws IOException {
    Sources sources = Sources.compiledWith(source());
    try (Scratch out = Scratch.in(home)) {
      List<String> arguments = new ArrayList<>(JavaRecipe.FOR_JAVA_21);
      arguments.addAll(sources.words("COMPILE_OPTIONS"));
      arguments.addAll(List.of("-g", "-d", out.path().toString()));
      sources.files().forEach(file -> arguments.add(file.toString()));
      Optional<String> errors = compilers.javac(arguments, home.root());
      if (errors.isPresent()) {
        throw new Failure(AGENT + " does not build:\n" + errors.get().strip());
      }
      ClassFiles.inFolder(out.path()).writeJar(folder.resolve(JAR));
    }
    List<String> options = new ArrayList<>(sources.words("COMPILE_OPTIONS"));
    options.addAll(sources.words("AGENT_OPTIONS"));
    var launch = new JarCache.Launch(JAR, null, List.of(), options, Map.of());
    return new JarCache.Compiled(launch, sources.files());
  }
}
