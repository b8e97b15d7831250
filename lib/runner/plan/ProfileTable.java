package lib.runner.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.family.Case;
import lib.harness.Counts;
import lib.results.BadInput;
import lib.runner.build.store.Home;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.host.Cpus;
import org.apache.commons.lang3.StringUtils;

/** A profile's rows of {@code workloads/profiles.txt}, which says how to read them. */
record ProfileTable(Profile profile, List<Row> rows) {
  static final String FILE = "workloads/profiles.txt";
  private static final String EVERY = "*";
  private static final String ALL_CPUS = "all";

  /** {@code cases} have their sizes, or none. */
  record Row(Map<String, List<Long>> cases, List<String> impls, List<String> threads) {
    boolean has(FamilyCase ofCase) {
      boolean byWildcard =
          cases.containsKey(EVERY) || (cases.containsKey("yours") && !ofCase.isShipped());
      return cases.containsKey(ofCase.name()) || (byWildcard && !ofCase.family().byNameOnly());
    }
  }

  /** A size and a count of threads, at which a case is measured. */
  record Point(long size, int threads) {}

  /** A checkout that lacks the file has empty profiles, and so measures all that it has. */
  static ProfileTable of(Profile profile, Home home) throws IOException {
    Path file = home.root().resolve(FILE);
    List<Row> rows = new ArrayList<>();
    String section = "";
    for (String text : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
      String line = StringUtils.substringBefore(text, '#').strip();
      if (line.startsWith("[")) {
        section = line;
      } else if (!line.isEmpty() && section.equals("[" + profile + "]")) {
        rows.add(rowOf(line));
      }
    }
    return new ProfileTable(profile, rows);
  }

  private static Row rowOf(String line) {
    List<List<String>> columns =
        Stream.of(line.split("\\|", -1)).map(column -> List.of(StringUtils.split(column))).toList();
    BadInput damaged =
        new BadInput(FILE + ": '" + line + "' is no row of cases | implementations | threads");
    if (columns.size() != 3
        || !columns.getLast().stream()
            .allMatch(word -> word.matches("[1-9]\\d{0,5}|half|all|sweep"))) {
      throw damaged;
    }
    Map<String, List<Long>> cases = new LinkedHashMap<>();
    for (String word : columns.getFirst()) {
      Stream<String> sizes =
          Stream.of(StringUtils.split(StringUtils.substringAfter(word, ':'), ','));
      cases.put(
          StringUtils.substringBefore(word, ':'),
          sizes.map(size -> Counts.parse(size).orElseThrow(() -> damaged)).toList());
    }
    return new Row(cases, columns.get(1), columns.getLast());
  }

  boolean has(FamilyCase ofCase) {
    return rows.stream().anyMatch(row -> row.has(ofCase));
  }

  /**
   * The implementations that its rows name, some of which are tweaks that a catalog does not list.
   */
  List<String> implementations() {
    return rows.stream()
        .flatMap(row -> row.impls.stream())
        .filter(name -> !name.equals(EVERY))
        .distinct()
        .toList();
  }

  /**
   * Who measures a case at each point, out of the candidates.
   *
   * @param joinsAnyRow for one that the user named or wrote
   * @param listed those that {@code *} stands for
   */
  Map<Point, Set<Implementation>> lineupOf(
      FamilyCase ofCase,
      List<Implementation> candidates,
      Predicate<Implementation> joinsAnyRow,
      Set<Implementation> listed,
      Choice choice,
      Cpus cpus) {
    Map<Point, Set<Implementation>> lineup =
        new TreeMap<>(Comparator.comparingLong(Point::size).thenComparingInt(Point::threads));
    for (Row row : rowsFor(ofCase, candidates)) {
      boolean hasAll = row.impls.contains(EVERY);
      List<Implementation> inRow =
          candidates.stream()
              .filter(
                  one ->
                      joinsAnyRow.test(one)
                          || row.impls.contains(one.name())
                          || (hasAll && listed.contains(one)))
              .toList();
      // A row on fewer CPUs is for its own implementations, and not for any that are named.
      List<String> words = choice.impls.isEmpty() || hasAll ? row.threads : List.of(ALL_CPUS);
      for (long size : choice.sizes.isEmpty() ? sizesOf(ofCase, row) : choice.sizes) {
        for (int threads :
            choice.threads.isEmpty() ? threadsOf(words, ofCase, cpus) : choice.threads) {
          lineup.computeIfAbsent(new Point(size, threads), _ -> new HashSet<>()).addAll(inRow);
        }
      }
    }
    return lineup;
  }

  /**
   * A case that it does not list gets its implementations, or all if none of those has the case.
   */
  private List<Row> rowsFor(FamilyCase ofCase, List<Implementation> candidates) {
    if (has(ofCase)) {
      return rows.stream().filter(row -> row.has(ofCase)).toList();
    }
    boolean hasAny =
        rows.stream().noneMatch(row -> row.cases.containsKey(EVERY))
            && candidates.stream().anyMatch(one -> implementations().contains(one.name()));
    return List.of(
        new Row(Map.of(), hasAny ? implementations() : List.of(EVERY), List.of(ALL_CPUS)));
  }

  private List<Long> sizesOf(FamilyCase ofCase, Row row) {
    Case.Sizes declared = ofCase.declared().sizes();
    List<Long> own = row.cases.getOrDefault(ofCase.name(), List.of());
    if (!own.isEmpty()) {
      return own;
    }
    return switch (profile) {
      case SMOKE -> List.of(declared.smoke());
      case QUICK -> List.of(declared.quick());
      case FULL, ALL -> declared.full();
    };
  }

  private static List<Integer> threadsOf(List<String> words, FamilyCase ofCase, Cpus cpus) {
    return words.stream()
        .flatMap(
            word ->
                switch (word) {
                  case "sweep" ->
                      ofCase.declared().sweepsThreads()
                          ? cpus.sweep().stream()
                          : Stream.of(cpus.count());
                  case ALL_CPUS -> Stream.of(cpus.count());
                  case "half" -> Stream.of(cpus.count() / 2);
                  default -> Stream.of(Integer.valueOf(word));
                })
        .filter(count -> count >= 1 && count <= cpus.count())
        .toList();
  }
}
