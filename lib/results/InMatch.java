package lib.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run was measured beside its rivals. Runs from before there were matches have none of it.
 *
 * @param match numbered from 1 within a result set
 * @param slices the turns that it took, if it took turns
 * @param leastRuns the first count of its cell's runs at which measuring could stop, if the results
 *     decided that
 * @param mostRuns the last such count
 * @param tookMs how long its process ran. Time that it shared with others counts in part.
 * @param passSize the size of its passes, where release 0.1.0 made that less than its cell's
 * @param gaps between its first two CPUs, read before each of its turns
 * @param firstLook whether it was a short run that only chose what to measure further
 */
public record InMatch(
    @Nullable Integer match,
    @Nullable Integer slices,
    @Nullable Integer leastRuns,
    @Nullable Integer mostRuns,
    @Nullable Long tookMs,
    @Nullable Long passSize,
    @Nullable List<Gap> gaps,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean firstLook) {
  public static final InMatch NONE = numbered(null);

  /** Of a run of which no more is known. */
  public static InMatch numbered(@Nullable Integer match) {
    return new InMatch(match, null, null, null, null, null, null, false);
  }
}
