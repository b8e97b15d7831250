package lib.runner.launch;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.family.BenchmarkFamily;
import lib.results.Format;
import lib.results.JsonFile;
import lib.results.OldFields;
import lib.results.Status;
import lib.runner.build.Builds;
import lib.runner.build.Built;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import lib.runner.catalog.ArgumentFiles;
import lib.runner.catalog.Change;
import lib.runner.catalog.Program;
import lib.runner.host.Host;
import lib.runner.launch.Child.Ending;
import lib.runner.plan.Trial;

/**
 * Starts the process of a trial, and returns its reply if it ended well and claims success.
 *
 * @param folder where the command was typed, and so where programs run
 */
public record Launcher(Home home, Host host, Builds builds, Duration timeout, Path folder) {
  /** Room for the times of ten million passes. */
  private static final int MOST_RESULT_BYTES = 64 << 20;

  /** Below this much free space, a program's failure is put down to the disk. */
  private static final int FULL_DISK_BYTES = 64 << 10;

  /** What a script throws on a JDK that lacks a class or method that it was compiled against. */
  private static final Pattern MISSING_API =
      Pattern.compile(
          "java\\.lang\\.(NoSuchMethod|NoSuchField|NoClassDefFound|IllegalAccess|UnsupportedClassVersion)Error");

  private static final ObjectReader REPLY =
      JsonFile.WITHOUT_NULLS
          .readerFor(Reply.class)
          .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);

  public Reply launch(Trial trial, Extras extras)
      throws NoSample, IOException, InterruptedException {
    try (Launched process = start(trial, trial.cpus(), extras, false)) {
      process.warmUp(1);
      return replyOf(process);
    }
  }

  Launched start(Trial trial, List<Integer> cpus, Extras extras, boolean offerTurns)
      throws IOException {

    Scratch scratch = Scratch.in(home);
    Map<String, String> variables = new HashMap<>();
    variables.put(Environment.HEAP_BYTES, "" + (trial.demand().heapMib() << 20));
    if (offerTurns) {
      variables.put(Environment.TURNS, scratch.path().toString());
    }
    trial.mostThreads().ifPresent(most -> variables.put(Environment.MOST_THREADS, "" + most));
    try {
      List<String> command = commandOf(trial, cpus, scratch, extras);
      return new Launched(trial, scratch, new Child(command, folder, variables, timeout));
    } catch (IOException e) {
      scratch.close();
      throw e;
    }
  }

  List<String> commandOf(Trial trial, List<Integer> cpus, Scratch scratch, Extras extras)
      throws IOException {
    Built built = builds.get(trial.implementation().program());
    if (!(trial.implementation().program() instanceof Program.Script script)) {
      return Commands.of(trial, cpus, built, host.hasHugePages(), resultIn(scratch), extras);
    }
    List<String> own =
        built.jvmOptions().stream()
            .flatMap(
                option ->
                    script.withheldOptions().contains(option)
                        ? Stream.of(option)
                        : ArgumentFiles.expanded(List.of(option), folder).stream())
            .toList();
    List<String> ofFamily = trial.fork().map(BenchmarkFamily.Fork::jvmOptions).orElse(List.of());
    Built expanded = built.withOptions(Stream.concat(own.stream(), ofFamily.stream()).toList());
    return ArgumentFiles.shortened(
        Commands.of(trial, cpus, expanded, host.hasHugePages(), resultIn(scratch), extras),
        scratch.path());
  }

  /** Of a process that has ended. */
  Reply replyOf(Launched process) throws NoSample, IOException {
    try {
      skipIfJdkLacksApi(process.trial(), process.remains());
      requireCleanExit(process.trial(), process.remains());
      return accept(read(resultIn(process.scratch())));
    } catch (NoSample e) {
      if (e.status() == Status.ERROR
          && Files.getFileStore(home.cache()).getUsableSpace() < FULL_DISK_BYTES) {
        throw new IOException(home.cache() + ": No space left on device", e);
      }
      throw e;
    }
  }

  private static Path resultIn(Scratch scratch) {
    return scratch.path().resolve("result.json");
  }

  private static void skipIfJdkLacksApi(Trial trial, Child.Remains remains) throws NoSample {
    if (trial.implementation().change().orElse(null) instanceof Change.Jdk jdk
        && remains.ending().equals(new Ending.Exited(1))
        && MISSING_API.matcher(remains.output()).find()) {
      throw new Output(remains.output()).explaining(Status.SKIPPED, Preflight.cannotRun(jdk));
    }
  }

  private static void requireCleanExit(Trial trial, Child.Remains remains) throws NoSample {
    switch (remains.ending()) {
      case Ending.TimedOut(Duration limit) ->
          throw new NoSample(
              Status.TIMEOUT,
              "still running after " + limit.toMillis() / 1000.0 + " s (--timeout)");
      case Ending.Flooded() ->
          throw error("printed more than " + (Child.MOST_OUTPUT_BYTES >> 20) + " MiB of output");
      case Ending.Exited(int status) when status != 0 ->
          throw new Output(remains.output()).explaining(Status.ERROR, describeExit(status));
      case Ending.Exited _ -> {
        // A script has no moment at which to end a helper that job.once started.
        if (remains.strays() > 0 && !(trial.implementation().program() instanceof Program.Script)) {
          throw error("left " + remains.strays() + " of its processes running, now killed");
        }
      }
    }
  }

  private static String describeExit(int status) {
    return switch (status) {
      case 128 + 9 -> "killed by signal 9, as when the kernel is out of memory";
      default -> status > 128 ? "killed by signal " + (status - 128) : "exit status " + status;
    };
  }

  private static Reply read(Path result) throws NoSample, IOException {
    if (!Files.isRegularFile(result)) {
      throw error("wrote no result file");
    }
    if (Files.size(result) > MOST_RESULT_BYTES) {
      throw error("wrote a result of more than " + (MOST_RESULT_BYTES >> 20) + " MiB");
    }
    try {
      if (!(Format.JSON.readTree(result.toFile()) instanceof ObjectNode fields)) {
        throw error("wrote a result that is no JSON object");
      }
      OldFields.gather(fields);
      return REPLY.treeToValue(fields, Reply.class);
    } catch (JsonProcessingException e) {
      String what = "wrote an incomplete or malformed result";
      throw new NoSample(Status.ERROR, what + ": " + e.getOriginalMessage(), what);
    }
  }

  private static Reply accept(Reply reply) throws NoSample {
    String reason = Objects.requireNonNullElse(reply.reason(), "it gave no reason");
    return switch (Objects.requireNonNullElse(reply.status(), "")) {
      case "ok" -> reply;
      case "skipped" -> throw new NoSample(Status.SKIPPED, reason);
      case "invalid" -> throw new NoSample(Status.INVALID, reason);
      default ->
          throw new Output(reason)
              .explaining(Status.ERROR, "reported the status '" + reply.status() + "'");
    };
  }

  private static NoSample error(String reason) {
    return new NoSample(Status.ERROR, reason);
  }
}
