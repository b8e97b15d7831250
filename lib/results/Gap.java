package lib.results;

import com.fasterxml.jackson.annotation.JsonInclude;

/**
 * A stretch of a run's turns, or of waiting for them, with about one gap between two CPUs.
 *
 * @param ns the time that a cache line took from one CPU to the other
 * @param ms how long the stretch lasted
 * @param putOff whether the run's turn was put off for it, so that nothing was timed
 */
public record Gap(
    double ns, double ms, @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean putOff) {}
