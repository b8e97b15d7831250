package tests.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import lib.harness.Answer;
import lib.harness.Insides;
import org.junit.jupiter.api.Test;

class JobTest {
  @Test
  void callsThatShareALambdaGetAValueEachAndKeepItFromPassToPass() throws Exception {
    AtomicInteger made = new AtomicInteger();
    List<Integer> given = new ArrayList<>();
    Insides.metricsOf(
        2,
        job -> {
          for (int call = 0; call < 2; call++) {
            given.add(job.once(made::incrementAndGet));
          }
          return () -> Answer.NONE;
        });
    assertThat(given).containsExactly(1, 2, 1, 2, 1, 2);
  }

  @Test
  void aMetricIsTheMeanOfTheTimedPassesAndAPeakTheirLargest() throws Exception {
    var values = List.of(1000.0, 1.0, 5.0).iterator();
    Map<String, Double> metrics =
        Insides.metricsOf(
            2,
            job -> {
              double value = values.next();
              job.metric("mean", value);
              job.peak("largest", value);
              return () -> Answer.NONE;
            });
    assertThat(metrics).isEqualTo(Map.of("mean", 3.0, "largest", 5.0));
  }

  @Test
  void aMetricThatIsNoNumberNamesItself() {
    assertThatThrownBy(
            () ->
                Insides.metricsOf(
                    1,
                    job -> {
                      job.metric("hit_rate", Double.NaN);
                      return () -> Answer.NONE;
                    }))
        .hasMessageContaining("'hit_rate' needs a finite number");
  }
}
