import java.util.List;
import lib.family.Case;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Work;
import lib.results.Group;
import lib.results.Metric;

/** Random keys from a cache. One case is judged by its speed, and the other by its hit rate. */
public class Definition implements Family {
  private static final Metric HIT_RATE =
      Metric.higherIsBetter("hit_rate", "hit rate", Metric.SHARE).shownInOverview();

  @Override
  public List<Case> cases() {
    Group caches = new Group("Caches");
    var sizes = new Case.Sizes(10_000, 200_000);
    return List.of(
        new Case("lookups", "how fast a key is found", caches, sizes),
        new Case("hits", "how often it is there", caches, sizes).judgedBy(HIT_RATE));
  }

  @Override
  public List<Metric> metrics() {
    return List.of(HIT_RATE);
  }

  /** Each lookup adds its value less its key, which is 1 if the value is right. */
  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), work.size());
  }
}
