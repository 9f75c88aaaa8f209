package io.mrspec.jobs.flow;

import io.mrspec.core.format.FileColumns;
import io.mrspec.core.format.Line;
import io.mrspec.core.format.LineRule;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.util.List;
import java.util.regex.Pattern;

/** Knows a gateway's log by its rows, which hold an address and end in a status. */
final class GatewayLog {
  static final int FEWEST_CELLS = 5;

  private static final int ROWS = 32;
  private static final int LONGEST_ADDRESS = 255;

  private static final Pattern ADDRESS =
      Pattern.compile(
          String.join(
              "|",
              "\\d{1,3}(\\.\\d{1,3}){3}(:\\d+)?", // IPv4
              "\\[?(?=.*::|([^:]*:){7})[0-9a-f:.]+(]:\\d+|])?", // IPv6
              "[0-9a-f]{2}([-:][0-9a-f]{2}){5}(:.*)?", // MAC, perhaps with a network's name
              "(\\w+://)?([\\w-]+\\.)+[a-z]{2,}([:/].*)?"), // host or URL
          Pattern.CASE_INSENSITIVE);

  /** The codes that HTTP has, so that a column of small counts does not pass. */
  private static final Pattern STATUS =
      Pattern.compile(
          "10[0-3]|[23]0[0-8]|4[0-2]\\d|431|451|499|50\\d|ok|success|fail(ed|ure)?|error|timeout|denied|成功|失败",
          Pattern.CASE_INSENSITIVE);

  private GatewayLog() {}

  /** Takes a file for such a log, if half of its first rows or more are a log's. */
  static void place(FileColumns file) {
    List<Line> rows = file.firstLines(ROWS);
    if (2 * rows.stream().filter(GatewayLog::matches).count() < Math.max(1, rows.size())) {
      throw file.refusal(
          "can't tell which columns to read: there is no header, and the rows are no gateway log's, which hold an address and end in a status",
          file.lacking());
    }
    file.place(FlowMapper.PHONE, 2);
    file.place(FlowMapper.UP, -3);
    file.place(FlowMapper.DOWN, -2);
    file.allowRaggedLines();
    file.usualIf(-1, GatewayLog::mayBeStatus);
    file.judgeOddLines(GatewayLog::requireStatus);
    file.showAs("a gateway log");
  }

  /** Columns count from the end, so a row that lacks its status would be misread. */
  private static LineRule.Verdict requireStatus(Line row) {
    boolean endsEmpty = row.dropEmptyTail();
    if (row.size() < FEWEST_CELLS) {
      throw new BadRowException(
          "the line has too few cells for a gateway log, which needs five; " + FlowColumns.CHOOSE);
    }
    if (!mayBeStatus(row.utf8(row.size() - 1))) {
      throw new BadRowException(
          "the line ends in "
              + (endsEmpty ? "an empty cell" : "no status such as 200")
              + ", so it is unclear which cells hold the bytes; "
              + FlowColumns.CHOOSE);
    }
    return LineRule.Verdict.READ;
  }

  /** Whether the last cell of a row in such a log is a word or a code, and so no count of bytes. */
  private static boolean mayBeStatus(Bytes cell) {
    int first = cell.length() == 0 ? '0' : cell.byteAt(0);
    return (cell.length() == 3 && first >= '1' && first <= '5') || first < '0' || first > '9';
  }

  private static boolean matches(Line row) {
    int last = row.size() - 1;
    while (last > 0 && row.text(last).isEmpty()) {
      last--;
    }
    for (int index = 0; index < last; index++) {
      String cell = row.text(index);
      if (cell.length() <= LONGEST_ADDRESS && ADDRESS.matcher(cell).matches()) {
        return STATUS.matcher(row.text(last)).matches();
      }
    }
    return false;
  }
}
