package lib.results;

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
 */
public record Pairing(
    @Nullable Integer match,
    @Nullable Integer slices,
    @Nullable Integer leastRuns,
    @Nullable Integer mostRuns,
    @Nullable Long tookMs) {
  public static final Pairing NONE = new Pairing(null, null, null, null, null);
}
