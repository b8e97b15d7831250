import java.util.List;
import java.util.stream.Stream;
import lib.family.Case;
import lib.family.OpenLoop;
import lib.results.Metric;

/** The load of the service family, on a user's own code. See docs/guides/size-a-service.md. */
public class Definition extends OpenLoop {
  @Override
  public List<Case> cases() {
    return List.of(caseOf("handler", "requests arrive for n ms; each runs your own code"));
  }

  @Override
  public List<Metric> metrics() {
    Metric threw =
        Metric.lowerIsBetter("threw", "threw", Metric.COUNT)
            .cautionAbove(0, "requests threw, and count as failed");
    return Stream.concat(super.metrics().stream(), Stream.of(threw)).toList();
  }
}
