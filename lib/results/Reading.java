package lib.results;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a measured program says of its run. Counts, CPU time, switches, allocation and collector
 * time are for one timed pass, as a mean. docs/protocol.md describes each field.
 */
public record Reading(
    @Nullable Long ops,
    @Nullable BigInteger checksum,
    long @Nullable [] warmupNs,
    long @Nullable [] passNs,
    long @Nullable [] timedMs,
    @Nullable Boolean settled,
    @Nullable Long warmupSize,
    @Nullable Double cpuUserS,
    @Nullable Double cpuSysS,
    @Nullable Double contextSwitches,
    @Nullable Double allocBytes,
    @Nullable Double gcMs,
    @Nullable Long peakRssKb,
    @Nullable Long heapUsedKb,
    @Nullable Long heapMaxKb,
    @Nullable Double bytesPerTask,
    @Nullable Double heapBytesPerTask,
    @Nullable List<String> tweaks,
    @Nullable String gc,
    @Nullable String runtime) {

  public Reading withTimes(long[] warmup, long[] timed) {
    return new Reading(
        ops,
        checksum,
        warmup,
        timed,
        timedMs,
        settled,
        warmupSize,
        cpuUserS,
        cpuSysS,
        contextSwitches,
        allocBytes,
        gcMs,
        peakRssKb,
        heapUsedKb,
        heapMaxKb,
        bytesPerTask,
        heapBytesPerTask,
        tweaks,
        gc,
        runtime);
  }
}
