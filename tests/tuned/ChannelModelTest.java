package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.stream.LongStream;
import lib.tuned.LongChannel;
import lib.tuned.ObjectChannel;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ChannelModelTest {
  /** A step of 0 or less sends; any other drains into an array of that length. */
  @Property(seed = "1")
  void bothFormsActAsOneBoundedQueue(
      @ForAll @IntRange(max = 9) int capacity,
      @ForAll List<@IntRange(min = -12, max = 5) Integer> steps) {
    LongChannel words = new LongChannel(capacity);
    ObjectChannel<Long> items = new ObjectChannel<>(capacity);
    Queue<Long> model = new ArrayDeque<>();
    long next = 0;
    for (int step : steps) {
      if (step <= 0) {
        boolean fits = model.size() < capacity && model.add(++next);
        assertThat(words.trySend(next)).isEqualTo(fits);
        assertThat(items.trySend(next)).isEqualTo(fits);
      } else {
        long[] expected =
            LongStream.generate(model::remove).limit(Math.min(step, model.size())).toArray();
        long[] gotWords = new long[step];
        Object[] gotItems = new Object[step];
        int wordCount = words.tryDrain(gotWords);
        int itemCount = items.tryDrain(gotItems);
        assertThat(Arrays.copyOf(gotWords, wordCount)).isEqualTo(expected);
        assertThat(Arrays.copyOf(gotItems, itemCount))
            .isEqualTo(LongStream.of(expected).boxed().toArray());
      }
    }
  }
}
