package lib.results;

import org.jspecify.annotations.Nullable;

/**
 * What else went on during a run, where the system tells.
 *
 * @param backgroundPct the share of the pinned CPUs' time that other processes took
 * @param stealPct the share that the hypervisor took
 * @param disturbed whether the two together were enough to doubt the run, which is kept even so
 */
public record Conditions(
    @Nullable Double backgroundPct,
    @Nullable Double stealPct,
    @Nullable Double temperatureC,
    @Nullable Boolean disturbed) {}
