package lib.results;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The code that was measured. Paths are relative to the checkout or to the user's project.
 *
 * @param commit of Handoff, or empty if that is not known
 * @param files by family and then by implementation, with the script first
 * @param texts by path, of those files that are as Handoff ships them. No other's text is stored
 */
public record Code(
    String commit, Map<String, Map<String, List<String>>> files, Map<String, String> texts) {
  public static final Code UNKNOWN = new Code("", Map.of(), Map.of());

  public Code {
    commit = Objects.requireNonNullElse(commit, "");
    files = Objects.requireNonNullElse(files, Map.of());
    texts = Objects.requireNonNullElse(texts, Map.of());
  }

  public List<String> filesOf(String family, String impl) {
    return files.getOrDefault(family, Map.of()).getOrDefault(impl, List.of());
  }
}
