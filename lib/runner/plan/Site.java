package lib.runner.plan;

import java.util.List;
import java.util.function.DoubleSupplier;
import lib.runner.host.Limits;

/**
 * What all trials of a plan share.
 *
 * @param cpus those to pin runs to, in order, or none
 * @param stepNanos what a step of splitmix64 takes, calibrated on first use
 */
public record Site(
    List<Integer> cpus, Limits limits, boolean sizeWasGiven, DoubleSupplier stepNanos) {}
