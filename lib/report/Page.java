package lib.report;

import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.loader.ClasspathLoader;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;

/** {@code report.html}. */
final class Page {
  private Page() {}

  static String render(Study study) throws IOException {
    Map<String, Object> content =
        Map.of(
            "title", study.title(),
            "warnings", Cautions.warnings(study),
            "findings", Findings.of(study),
            "failures", Cautions.reasons(study, Measured::failed),
            "sheets", Overview.of(study, Topic.TOP).stream().map(Overview::sheet).toList());
    var html = new StringWriter();
    new PebbleEngine.Builder()
        .loader(new ClasspathLoader())
        .strictVariables(true)
        .build()
        .getTemplate("report/page.html")
        .evaluate(html, content);
    return html.toString();
  }
}
