package lib.report;

import java.io.IOException;
import lib.report.sections.Contents;
import lib.report.write.Benchstat;
import lib.report.write.Comment;
import lib.report.write.JmhJson;
import lib.results.JmhFile;

/** A format of {@code --export}: a file for another tool to read. */
public enum Export {
  JMH("jmh.json", '"' + JmhFile.OUR_VERSION + '"'),
  BENCHSTAT("benchstat.txt", Benchstat.PACKAGE + "\n"),
  COMMENT("comment.md", Comment.MARK);

  final String file;

  /** Text near the top of the file that shows that Handoff wrote it, and not the other tool. */
  final String sign;

  Export(String file, String sign) {
    this.file = file;
    this.sign = sign;
  }

  String render(Contents contents) throws IOException {
    return switch (this) {
      case JMH -> JmhJson.render(contents.model());
      case BENCHSTAT -> Benchstat.render(contents.model());
      case COMMENT -> Comment.render(contents);
    };
  }
}
