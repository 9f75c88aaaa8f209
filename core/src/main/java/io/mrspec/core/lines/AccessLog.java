package io.mrspec.core.lines;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.row.Column;
import java.util.List;

/**
 * Apache's and nginx's common and combined logs. A dash is a missing value. A request that is no
 * HTTP, as scanners send, has no method and no URL. Fields after these are passed over.
 *
 * <pre>ip ident user [time] "method url protocol" status bytes "referrer" "agent"</pre>
 */
final class AccessLog implements LineSplitter {
  static final String NAME = "access-log";

  private static final List<Column> COLUMNS =
      List.of(
          Column.text("ip"),
          Column.text("user"),
          Column.timestamp("time"),
          Column.text("method"),
          Column.text("url"),
          Column.number("status"),
          Column.number("bytes"),
          Column.text("referrer"),
          Column.text("agent"));
  private static final int IP = 0;
  private static final int USER = 1;
  private static final int TIME = 2;
  private static final int METHOD = 3;
  private static final int URL = 4;
  private static final int STATUS = 5;
  private static final int BYTES = 6;
  private static final int REFERRER = 7;
  private static final int AGENT = 8;

  private static final long SPACES = EightBytes.repeat(' ');
  private static final long QUOTES = EightBytes.repeat('"');
  private static final long OPENERS = EightBytes.repeat('[');
  private static final long CLOSERS = EightBytes.repeat(']');

  /** The bytes of {@code " HTTP/"}, the first in the lowest. */
  private static final long PROTOCOL = 0x2F5054544820L;

  private static final int PROTOCOL_BYTES = 6;

  @Override
  public List<String> names() {
    return COLUMNS.stream().map(Column::name).toList();
  }

  @Override
  public List<Column> declared() {
    return COLUMNS;
  }

  @Override
  public boolean split(byte[] bytes, int from, int to, int[] places) {
    int ip = find(SPACES, bytes, from, to);
    int ident = find(SPACES, bytes, ip + 1, to);
    int time = find(OPENERS, bytes, ident + 1, to);
    int timeEnd = find(CLOSERS, bytes, time + 1, to);
    int request = timeEnd + 3;
    int requestEnd = closingQuote(bytes, request, to);
    int status = find(SPACES, bytes, requestEnd + 2, to);
    int size = find(SPACES, bytes, status + 1, to);
    if (status >= to
        || ip == from
        || ident == ip + 1
        || time < ident + 3
        || bytes[time - 1] != ' '
        || bytes[timeEnd + 1] != ' '
        || bytes[timeEnd + 2] != '"'
        || bytes[requestEnd + 1] != ' '
        || status == requestEnd + 2
        || size == status + 1) {
      return false;
    }
    set(IP, bytes, from, ip, places);
    set(USER, bytes, ident + 1, time - 1, places);
    set(TIME, bytes, time + 1, timeEnd, places);
    set(STATUS, bytes, requestEnd + 2, status, places);
    set(BYTES, bytes, status + 1, size, places);
    splitRequest(bytes, request, requestEnd, places);
    return splitRest(bytes, size + 1, to, places);
  }

  @Override
  public String refusal() {
    return "the line is not one of a common or combined access log; for another form, give -p pattern= a regular expression with named groups";
  }

  private static void splitRequest(byte[] bytes, int from, int to, int[] places) {
    int method = from;
    while ((bytes[method] >= 'A' && bytes[method] <= 'Z')
        || (bytes[method] == '-' && method > from)) {
      method++;
    }
    boolean isHttp = method > from && bytes[method] == ' ';
    // The usual protocol is a word long.
    boolean isUsual =
        to - method > Long.BYTES
            && EightBytes.marksEqual(EightBytes.word(bytes, to - Long.BYTES), SPACES) == 0;
    int last = isUsual ? to - Long.BYTES - 1 : to - 1;
    while (last > method && bytes[last] != ' ') {
      last--;
    }
    boolean hasProtocol =
        last > method && EightBytes.word(bytes, last, last + PROTOCOL_BYTES) == PROTOCOL;
    set(METHOD, bytes, from, isHttp ? method : from, places);
    set(URL, bytes, method + 1, !isHttp ? method + 1 : hasProtocol ? last : to, places);
  }

  private static boolean splitRest(byte[] bytes, int from, int to, int[] places) {
    if (from >= to || bytes[from] != '"') {
      set(REFERRER, bytes, 0, 0, places);
      set(AGENT, bytes, 0, 0, places);
      return true;
    }
    int referrer = closingQuote(bytes, from + 1, to);
    int agent = closingQuote(bytes, referrer + 3, to);
    if (agent >= to
        || bytes[referrer + 1] != ' '
        || bytes[referrer + 2] != '"'
        || (agent + 1 < to && bytes[agent + 1] != ' ')) {
      return false;
    }
    set(REFERRER, bytes, from + 1, referrer, places);
    set(AGENT, bytes, referrer + 3, agent, places);
    return true;
  }

  private static void set(int cell, byte[] bytes, int from, int to, int[] places) {
    places[2 * cell] = from;
    places[2 * cell + 1] = to == from + 1 && bytes[from] == '-' ? from : to;
  }

  /** The first quote that no backslash escapes, or {@code to}. */
  private static int closingQuote(byte[] bytes, int from, int to) {
    int quote = find(QUOTES, bytes, from, to);
    while (quote < to && bytes[quote - 1] == '\\' && isEscaped(bytes, quote)) {
      quote = find(QUOTES, bytes, quote + 1, to);
    }
    return quote;
  }

  private static boolean isEscaped(byte[] bytes, int at) {
    int start = at;
    while (bytes[start - 1] == '\\') {
      start--;
    }
    return (at - start) % 2 == 1;
  }

  /** The first of some byte in {@code [from, to)}, or {@code to}. */
  private static int find(long repeated, byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long marks = EightBytes.marksFirstBelow(EightBytes.word(bytes, at) ^ repeated, 1);
      if (marks != 0) {
        return Math.min(to, at + EightBytes.firstMark(marks));
      }
    }
    return to;
  }
}
