package lib.results;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.DataFormatException;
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

  /** The decoded histogram, if the run kept one. */
  public Optional<Histogram> histogram() {
    if (latHistogram == null) {
      return Optional.empty();
    }
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(latHistogram));
      return Optional.of(Histogram.decodeFromCompressedByteBuffer(bytes, 0));
    } catch (DataFormatException | RuntimeException e) {
      // The decoder fails in whatever way the damaged bytes lead it to.
      throw new BadInput("\"lat_histogram\" is not a compressed HdrHistogram in Base64");
    }
  }
}
