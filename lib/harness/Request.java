package lib.harness;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The protocol's command line. Every flag has a default, so that a script also runs alone. */
record Request(
    String family,
    Optional<Long> size,
    int threads,
    Map<String, String> params,
    Set<String> tweaks,
    long warmupPasses,
    long warmupMs,
    long warmupMaxMs,
    long measureMs,
    boolean verify,
    Optional<Path> result) {

  private static final String USAGE =
      """
      Flags, all optional: --size N, --threads T, --param KEY=VALUE, --tweak NAME, --warmup N, \
      --warmup-ms MS, --warmup-max-ms MS, --measure-ms MS, --verify, --family F, --result FILE\
      """;

  static Request parse(String[] args) {
    Map<String, String> flags = new HashMap<>();
    Map<String, String> params = new TreeMap<>();
    Set<String> tweaks = new TreeSet<>();
    Deque<String> words = new ArrayDeque<>(List.of(args));
    while (!words.isEmpty()) {
      String[] flagAndValue = words.pop().split("=", 2);
      String flag = flagAndValue[0];
      if (flagAndValue.length == 2) {
        words.push(flagAndValue[1]);
      }
      switch (flag) {
        case "--help", "-h" -> {
          System.out.println(USAGE);
          System.exit(0);
        }
        case "--verify" -> flags.put(flag, "");
        case "--tweak" -> tweaks.add(valueOf(flag, words));
        case "--param" -> putParam(params, valueOf(flag, words));
        case "--family",
            "--size",
            "--threads",
            "--warmup",
            "--warmup-ms",
            "--warmup-max-ms",
            "--measure-ms",
            "--result" ->
            flags.put(flag, valueOf(flag, words));
        default -> throw new BadRequest("unknown flag '" + flag + "'. " + USAGE);
      }
    }
    long cpus = Runtime.getRuntime().availableProcessors();
    return new Request(
        flags.getOrDefault("--family", ""),
        number(flags, "--size", 1),
        Math.toIntExact(number(flags, "--threads", 1).orElse(cpus)),
        params,
        tweaks,
        number(flags, "--warmup", 0).orElse(1L),
        number(flags, "--warmup-ms", 0).orElse(800L),
        number(flags, "--warmup-max-ms", 0).orElse(3000L),
        number(flags, "--measure-ms", 0).orElse(500L),
        flags.containsKey("--verify"),
        Optional.ofNullable(flags.get("--result")).map(Path::of));
  }

  static long number(String name, String text, long least) {
    long number = Counts.parse(text).orElse(-1);
    if (number < least) {
      throw new BadRequest(name + " needs a whole number from " + least + ", not '" + text + "'");
    }
    return number;
  }

  private static Optional<Long> number(Map<String, String> flags, String flag, long least) {
    return Optional.ofNullable(flags.get(flag)).map(text -> number(flag, text, least));
  }

  private static String valueOf(String flag, Deque<String> words) {
    if (words.isEmpty()) {
      throw new BadRequest(flag + " needs a value");
    }
    return words.pop();
  }

  private static void putParam(Map<String, String> params, String assignment) {
    String[] keyAndValue = assignment.split("=", 2);
    if (keyAndValue.length < 2) {
      throw new BadRequest("--param needs KEY=VALUE, not '" + assignment + "'");
    }
    params.put(keyAndValue[0].strip(), keyAndValue[1]);
  }
}
