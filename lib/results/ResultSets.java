package lib.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads what a report is made from, with the shards of a plan joined into one result set. */
public final class ResultSets {
  private ResultSets() {}

  /** The shards within a folder are one set. So are all those that are named one by one. */
  public static List<ResultSet> read(List<Path> sources) throws IOException {
    List<ResultSet> sets = new ArrayList<>();
    List<ResultSet> loose = new ArrayList<>();
    for (Path source : sources) {
      List<Path> folders = foldersIn(source);
      if (folders.isEmpty()) {
        for (ResultSet set : ResultSet.read(source)) {
          if (ShardJoin.isShard(set)) {
            loose.add(set);
          } else {
            sets.add(warnedOf(source.toString(), set));
          }
        }
      } else {
        sets.add(warnedOf(source.toString(), joined(source, folders)));
      }
      ResultSet.requireFew(sets.size());
    }
    if (!loose.isEmpty()) {
      String name = loose.size() == 1 ? loose.getFirst().name() : "shards";
      sets.add(warnedOf(name, ShardJoin.of(name, loose)));
    }
    ResultSet.requireFew(sets.size());
    return sets;
  }

  /** The result folders within a folder that holds no runs itself. */
  public static List<Path> foldersIn(Path source) throws IOException {
    if (!Files.isDirectory(source)
        || Files.exists(source.resolve(Format.RAW))
        || Files.exists(source.resolve(Format.META))) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(source)) {
      return entries.filter(entry -> Files.exists(entry.resolve(Format.META))).sorted().toList();
    }
  }

  private static ResultSet joined(Path parent, List<Path> folders) throws IOException {
    List<ResultSet> shards = new ArrayList<>();
    for (Path folder : folders) {
      for (ResultSet set : ResultSet.read(folder)) {
        if (set.meta() == null) {
          throw new BadInput(folder + " holds runs that its " + Format.META + " does not describe");
        }
        if (!ShardJoin.isShard(set)) {
          throw new BadInput(
              "%s holds no runs itself, and %s in it is no shard; name each result folder"
                  .formatted(parent, folder.getFileName()));
        }
        shards.add(set);
      }
    }
    return ShardJoin.of(String.valueOf(parent.toRealPath().getFileName()), shards);
  }

  private static ResultSet warnedOf(String source, ResultSet set) {
    set.warnings().forEach(warning -> System.err.println("warning: " + source + ": " + warning));
    return set;
  }
}
