package lib.results;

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
 * @param tookMs how long its process ran, from start to exit
 * @param passSize the size of its passes, if that was less than its cell's
 * @param gaps between its first two CPUs, read before each of its turns
 */
public record Pairing(
    @Nullable Integer match,
    @Nullable Integer slices,
    @Nullable Integer leastRuns,
    @Nullable Integer mostRuns,
    @Nullable Long tookMs,
    @Nullable Long passSize,
    @Nullable List<Gap> gaps) {
  public static final Pairing NONE = new Pairing(null, null, null, null, null, null, null);
}
