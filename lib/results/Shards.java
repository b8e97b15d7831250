package lib.results;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where the cells of a joined result set were measured.
 *
 * @param parts by their shard's number
 * @param missing each reason why the parts are not the whole plan
 */
public record Shards(List<Part> parts, Map<Cell, Part> byCell, List<String> missing) {
  public static final Shards NONE = new Shards(List.of(), Map.of(), List.of());

  /**
   * One shard's results.
   *
   * @param host counted from 1, and the same for shards on hosts of the same description
   */
  public record Part(Meta.Shard shard, Meta meta, int host) {}

  public Optional<Part> of(Cell cell) {
    return Optional.ofNullable(byCell.get(cell));
  }

  public int hostOf(Cell cell) {
    return of(cell).map(Part::host).orElse(1);
  }

  public int hosts() {
    return parts.stream().mapToInt(Part::host).max().orElse(1);
  }
}
