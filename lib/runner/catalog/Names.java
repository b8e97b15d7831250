package lib.runner.catalog;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import lib.results.BadInput;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Matches names as people type them against the names that exist. */
public final class Names {
  private static final int SUGGESTIONS = 3;

  private Names() {}

  public static String fold(String typed) {
    return typed.strip().toLowerCase(Locale.ROOT);
  }

  public static boolean isGlob(String typed) {
    return typed.contains("*") || typed.contains("?");
  }

  /** Whether the name is the one typed, or fits it as a glob. */
  public static boolean matches(String typed, String name) {
    return FilenameUtils.wildcardMatch(fold(name), fold(typed));
  }

  static BadInput unknown(String kind, String typed, Collection<String> known) {
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    List<String> nearest =
        known.stream()
            .distinct()
            .sorted(Comparator.comparing(name -> distance.apply(fold(typed), fold(name))))
            .limit(SUGGESTIONS)
            .toList();
    return new BadInput(
        "no %s is named '%s'; the nearest are %s (--list shows all)"
            .formatted(kind, typed.strip(), String.join(", ", nearest)));
  }
}
