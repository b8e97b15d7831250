package lib.runner.launch;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.runner.host.Home;
import lib.runner.host.Host;
import org.apache.commons.lang3.StringUtils;

/** Makes a program's own words fit for a shared file: short, with no path, host or user. */
public record Redactor(List<Path> knownFolders, String host, String user) {
  private static final int LONGEST = 600;
  private static final Pattern FOLDERS = Pattern.compile("(?<![\\w.>])/+(?:[^\\s/:'\"]+/)+");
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

  public String clean(String text) {
    String clean = CONTROLS.matcher(StringUtils.abbreviate(text, LONGEST)).replaceAll(" ");
    for (Path folder : knownFolders) {
      clean = folder.getNameCount() == 0 ? clean : clean.replace(folder.toString(), "...");
    }
    clean = FOLDERS.matcher(clean).replaceAll(".../");
    return withoutWord(withoutWord(clean, host, "(host)"), user, "(user)").strip();
  }

  private static String withoutWord(String text, String word, String instead) {
    return word.isEmpty() ? text : text.replaceAll("\\b" + Pattern.quote(word) + "\\b", instead);
  }
}
