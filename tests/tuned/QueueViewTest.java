//DEPS com.google.guava:guava-testlib:33.4.8-jre

package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import junit.framework.TestResult;
import lib.tuned.Channel;
import lib.tuned.ObjectChannel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(Background.PATIENCE_SECONDS)
class QueueViewTest {
  @ParameterizedTest
  @ValueSource(ints = {8, Channel.UNBOUNDED})
  void passesGuavasQueueSuite(int capacity) {
    TestStringQueueGenerator generator =
        new TestStringQueueGenerator() {
          @Override
          protected Queue<String> create(String[] elements) {
            Queue<String> queue = new ObjectChannel<String>(capacity).asQueue();
            // So that the smaller ring wraps.
            for (int i = 0; i < 6; i++) {
              queue.add("passing");
              queue.remove();
            }
            Collections.addAll(queue, elements);
            return queue;
          }
        };
    TestResult result = new TestResult();
    QueueTestSuiteBuilder.using(generator)
        .named("channel")
        .withFeatures(
            CollectionFeature.GENERAL_PURPOSE, CollectionFeature.KNOWN_ORDER, CollectionSize.ANY)
        .createTestSuite()
        .run(result);
    assertThat(Collections.list(result.errors())).isEmpty();
    assertThat(Collections.list(result.failures())).isEmpty();
    assertThat(result.runCount()).isGreaterThan(200);
  }

  @Test
  void keepsTheContractOfABoundedBlockingQueue() throws Exception {
    BlockingQueue<String> queue = new ObjectChannel<String>(2).asQueue();
    assertThat(queue.poll(1, TimeUnit.MILLISECONDS)).isNull();
    queue.put("a");
    assertThat(queue.remainingCapacity()).isOne();
    assertThat(queue.offer("b", 1, TimeUnit.MILLISECONDS)).isTrue();
    assertThat(queue.offer("c", 1, TimeUnit.MILLISECONDS)).isFalse();
    assertThatThrownBy(() -> queue.add("c")).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> queue.put(null)).isInstanceOf(NullPointerException.class);
    assertThatThrownBy(() -> queue.drainTo(queue)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> queue.drainTo(null)).isInstanceOf(NullPointerException.class);

    var waiting = Background.blockedDoing(() -> queue.put("c"));
    assertThat(queue.remove("b")).isTrue();
    assertThat(waiting.result()).isTrue();
    List<String> drained = new ArrayList<>();
    assertThat(queue.drainTo(drained, 0)).isZero();
    assertThat(queue.drainTo(drained, 1)).isOne();
    assertThat(queue.drainTo(drained)).isOne();
    assertThat(drained).containsExactly("a", "c");
    assertThat(new ObjectChannel<>(Channel.UNBOUNDED).asQueue().remainingCapacity())
        .isEqualTo(Integer.MAX_VALUE);
  }

  @Test
  void anIteratorRemovesTheVeryMessageThatItReturned() {
    BlockingQueue<String> queue = new ObjectChannel<String>(8).asQueue();
    Collections.addAll(queue, "a", "b", "a", "c", "d", "a");
    Iterator<String> taken = queue.iterator();
    Iterator<String> moved = queue.iterator();
    taken.next();
    queue.remove();
    taken.remove();
    assertThat(queue).containsExactly("b", "a", "c", "d", "a");
    assertThat(List.of(moved.next(), moved.next(), moved.next())).endsWith("a");
    queue.remove("d");
    moved.remove();
    assertThat(queue).containsExactly("b", "c", "a");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4})
  void servesAThreadPool(int capacity) throws Exception {
    BlockingQueue<Runnable> queue = new ObjectChannel<Runnable>(capacity).asQueue();
    LongAdder ran = new LongAdder();
    try (ExecutorService pool =
        new ThreadPoolExecutor(
            1, 3, 1, TimeUnit.MILLISECONDS, queue, new ThreadPoolExecutor.CallerRunsPolicy())) {
      for (int i = 0; i < 5000; i++) {
        pool.execute(ran::increment);
      }
    }
    assertThat(ran.sum()).isEqualTo(5000);
  }
}
