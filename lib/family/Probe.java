package lib.family;

import java.util.Map;

/** One traced run of {@code --verify}, and what its trace must show. */
public sealed interface Probe {
  /** Values that replace the defaults of the family's parameters. */
  Map<String, String> params();

  /** Each message arrives once and in its sender's order, and {@code buffer} of them fit. */
  record Delivery(Map<String, String> params, int senders, long buffer) implements Probe {}

  /** No two tasks hold the lock at once. */
  record Exclusion(Map<String, String> params) implements Probe {}
}
