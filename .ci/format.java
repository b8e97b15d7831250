//JAVA 25+
//DEPS com.google.googlejavaformat:google-java-format:1.35.0
//DEPS com.facebook:ktfmt:0.64
//RUNTIME_OPTIONS --add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED
//RUNTIME_OPTIONS --add-exports=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED
//RUNTIME_OPTIONS --add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED
//RUNTIME_OPTIONS --add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED
//RUNTIME_OPTIONS --add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED
//RUNTIME_OPTIONS --add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED
//RUNTIME_OPTIONS -XX:TieredStopAtLevel=1 --sun-misc-unsafe-memory-access=allow

import com.facebook.ktfmt.format.ParseError;
import com.google.googlejavaformat.java.Formatter;
import com.google.googlejavaformat.java.FormatterException;
import com.google.googlejavaformat.java.ImportOrderer;
import com.google.googlejavaformat.java.JavaFormatterOptions.Style;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * google-java-format or ktfmt for what follows a file's header lines, which they would break by
 * adding a space. Usage: {@code format.java --check|--fix FILE...}
 */
class format {
  private static final Pattern HEADER = Pattern.compile("\\A(?://.*\\n)+\\n");

  public static void main(String[] args) throws IOException {
    boolean fix = args[0].equals("--fix");
    boolean clean = true;
    for (String name : List.of(args).subList(1, args.length)) {
      String source = Files.readString(Path.of(name));
      try {
        String formatted = formatted(name, source);
        if (fix && !formatted.equals(source)) {
          Files.writeString(Path.of(name), formatted);
        } else if (!formatted.equals(source)) {
          System.err.println(name + ": not formatted; run .ci/lint --fix");
          clean = false;
        }
      } catch (FormatterException | ParseError e) {
        System.err.println(name + ": " + e.getMessage());
        clean = false;
      }
    }
    System.exit(clean ? 0 : 1);
  }

  private static String formatted(String name, String source) throws FormatterException {
    String body = HEADER.matcher(source).replaceFirst("");
    String header = source.substring(0, source.length() - body.length());
    if (name.endsWith(".kt")) {
      return header + com.facebook.ktfmt.format.Formatter.format(body);
    }
    String ordered = ImportOrderer.reorderImports(body, Style.GOOGLE);
    return header + new Formatter().formatSourceAndFixImports(ordered);
  }
}
