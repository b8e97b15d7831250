package lib.runner.launch;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.runner.build.store.Home;
import lib.runner.host.Host;
import org.apache.commons.lang3.StringUtils;

/** Makes a program's own words fit for a shared file: short, with no path, host or user. */
public record Redactor(List<Path> knownFolders, String host, String user) {
  private static final int LONGEST = 600;
  private static final Pattern FOLDERS = Pattern.compile("(?<![\\w.>])/+(?:[^\\s/:'\"]+/)+");
  private static final Pattern LINK = Pattern.compile("\\bhttps?://[^\\s'\")]+");
  private static final Pattern CONTROLS = Pattern.compile("(?:\\e\\[[0-9;]*m|[\\p{Cc}\\s])+");

  public static Redactor of(Home home, Host host) {
    // Named one by one because they may hold spaces, where a pattern would take them to end.
    Stream<Path> folders =
        Stream.of(
            home.root(),
            home.cache(),
            Path.of("").toAbsolutePath(),
            Path.of(System.getProperty("user.home")),
            Path.of(System.getProperty("java.home")));
    return new Redactor(
        folders.sorted(Comparator.comparingInt(Path::getNameCount).reversed()).toList(),
        host.name(),
        System.getProperty("user.name"));
  }

  /** A link goes too: it names a host, and may hold a password. */
  public String clean(String text) {
    return clean(text, false);
  }

  /** For advice, whose links lead to public pages, such as a toolchain's download. */
  public String cleanButForLinks(String text) {
    return clean(text, true);
  }

  private String clean(String text, boolean keepLinks) {
    String line = CONTROLS.matcher(StringUtils.abbreviate(text, LONGEST)).replaceAll(" ");
    StringBuilder clean = new StringBuilder();
    int done = 0;
    for (MatchResult link : LINK.matcher(line).results().toList()) {
      clean.append(withoutNames(line.substring(done, link.start())));
      clean.append(keepLinks ? link.group() : "(link)");
      done = link.end();
    }
    return clean.append(withoutNames(line.substring(done))).toString().strip();
  }

  private String withoutNames(String text) {
    String clean = text;
    for (Path folder : knownFolders) {
      clean = folder.getNameCount() == 0 ? clean : clean.replace(folder.toString(), "...");
    }
    clean = FOLDERS.matcher(clean).replaceAll(".../");
    return withoutWord(withoutWord(clean, host, "(host)"), user, "(user)");
  }

  /** The JDK's own names stay whole, as {@code jdk.internal.vm} must on a host named vm. */
  private static String withoutWord(String text, String word, String instead) {
    if (word.isEmpty()) {
      return text;
    }
    return Pattern.compile("\\b(?:(" + Pattern.quote(word) + ")\\b|(?:java|jdk)\\.[a-z.]+\\b)")
        .matcher(text)
        .replaceAll(found -> found.group(1) == null ? "$0" : instead);
  }
}
