package io.mrspec.jobs.flow;

import io.mrspec.core.table.Cells;
import io.mrspec.core.table.Columns;
import io.mrspec.core.table.Row;
import java.util.List;
import java.util.regex.Pattern;

/** Knows a gateway's log by its rows, which hold an address and end in a status. */
final class GatewayLog {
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

  /** Whether half of the first rows or more are such. */
  static boolean matches(Columns columns) {
    List<Row> rows = columns.firstRecords(ROWS);
    return 2 * rows.stream().filter(GatewayLog::matches).count() >= Math.max(1, rows.size());
  }

  /** Whether the last cell of a row in such a log is a word or a code, and so no count of bytes. */
  static boolean mayBeStatus(byte[] bytes, int from, int to) {
    return (to - from == 3 && bytes[from] >= '1' && bytes[from] <= '5')
        || (from < to && !Cells.isDigit(bytes[from]));
  }

  private static boolean matches(Row row) {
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
