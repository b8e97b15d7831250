package lib.results;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** A run's latencies: three percentiles, and the compressed HdrHistogram in Base64. */
public record Latency(
    @Nullable Long latP50Ns,
    @Nullable Long latP99Ns,
    @Nullable Long latP999Ns,
    @Nullable String latHistogram) {

  public static Latency of(Histogram histogram) {
    ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    int length = histogram.encodeIntoCompressedByteBuffer(buffer);
    return new Latency(
        histogram.getValueAtPercentile(50),
        histogram.getValueAtPercentile(99),
        histogram.getValueAtPercentile(99.9),
        Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length)));
  }
}
