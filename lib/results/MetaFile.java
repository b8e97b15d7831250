package lib.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads {@code meta.json}. */
public final class MetaFile {
  /** The {@code format} given to a file of benchmark_rust_and_go_currency, which has none. */
  public static final int FOREIGN_FORMAT = 0;

  private MetaFile() {}

  /**
   * The description of a result set, with every part present.
   *
   * @throws BadInput if the file is damaged or of a newer format
   */
  public static Meta read(Path metaJson) throws IOException {
    Meta meta =
        read(
            metaJson,
            problem -> {
              throw new BadInput(metaJson + ": " + problem);
            });
    return Objects.requireNonNull(meta);
  }

  /** Tells of damage and returns null, as reports can do without. A newer format still throws. */
  static @Nullable Meta read(Path metaJson, Consumer<String> damage) throws IOException {
    JsonNode file;
    try {
      String text = new String(Files.readAllBytes(metaJson), UTF_8);
      file = Format.JSON.readTree(text.replace("\uFEFF", ""));
      Binding.requireKnownFormat(file);
    } catch (JsonProcessingException e) {
      damage.accept("not JSON: " + Binding.problem(e));
      return null;
    } catch (BadInput e) {
      throw new BadInput(metaJson + ": " + e.getMessage());
    }
    try {
      return !file.has("format") && file.has("started_at") ? foreign(file) : own(file);
    } catch (BadInput e) {
      damage.accept(String.valueOf(e.getMessage()));
      return null;
    }
  }

  private static Meta own(JsonNode file) {
    require(file, "set_id", "started", "complete", "plan", "machine");
    require(file, "versions", "warnings", "notes");
    require(file.path("machine"), "os", "arch", "pinned");
    JsonNode plan = file.path("plan");
    require(plan, "profile", "reps", "cpus", "cases", "impls", "cells");
    for (JsonNode info : plan.path("cases")) {
      require(info, "name", "description", "group", "figure", "params");
    }
    for (JsonNode info : plan.path("impls")) {
      require(info, "name", "tier", "language");
      info.optional("variant").ifPresent(variant -> require(variant, "base", "flag", "change"));
    }
    plan.path("cells").forEach(cell -> require(cell, "workload", "impl", "size", "threads"));
    plan.optional("shard").ifPresent(shard -> require(shard, "index", "count", "whole", "sources"));
    Meta meta = Binding.bind(file, Meta.class);
    Meta.Shard shard = meta.plan().shard();
    if (shard != null
        && (shard.index() < 1
            || shard.index() > shard.count()
            || shard.count() > Meta.Shard.MOST)) {
      throw new BadInput("there is no " + shard.label());
    }
    for (Meta.CaseInfo info : meta.plan().cases()) {
      if (!info.figure().canJudgeWith(info.metrics())) {
        throw new BadInput(
            "the figure \"" + info.figure().name() + "\" is no metric with a direction");
      }
    }
    return meta;
  }

  private static void require(JsonNode object, String... fields) {
    for (String field : fields) {
      if (!object.hasNonNull(field)) {
        throw new BadInput("\"" + field + "\" is missing");
      }
    }
  }

  /** That suite does not record whether it finished or pinned, so no report warns of either. */
  private static Meta foreign(JsonNode file) {
    var plan =
        new Meta.Plan(
            file.path("profile").asText(),
            file.path("seed").asLong(),
            file.path("reps").asInt(),
            file.path("warmup").asInt(),
            file.path("cpu_order").valueStream().map(JsonNode::asInt).toList(),
            List.of(),
            List.of(),
            List.of(),
            null,
            null,
            null,
            null,
            List.of(),
            false,
            Map.of(),
            null,
            null,
            Code.UNKNOWN);
    var machine =
        new Meta.Machine(
            file.path("cpu_model").textValue(),
            file.path("logical_cpus").asInt(),
            file.path("physical_cores").asInt(),
            file.path("mem_total_kb").asLong(),
            "Linux " + file.path("kernel").asText(),
            "",
            true,
            null);
    Map<String, String> versions = new TreeMap<>();
    file.path("crates").forEachEntry((name, version) -> versions.put(name, version.asText()));
    for (String compiler : List.of("go", "rustc")) {
      file.optional(compiler).ifPresent(version -> versions.put(compiler, version.asText()));
    }
    return new Meta(
        FOREIGN_FORMAT,
        "",
        file.path("started_at").asText(),
        true,
        null,
        plan,
        machine,
        versions,
        file.path("warnings").valueStream().map(JsonNode::asText).toList(),
        List.of("Measured by benchmark_rust_and_go_currency, whose CPU time includes start-up."),
        List.of());
  }
}
