package io.mrspec.launcher.usercode.quick;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A compiled pattern, and if it stands for one character or a run of them, which ASCII ones. */
final class KnownPattern {
  private static final int MOST_PATTERNS = 256;
  private static final int LONGEST_PATTERN = 1000;
  private static final int ASCII = 0x80;

  private static final Pattern ONE_CLASS =
      Pattern.compile("([ ,;:\t]|\\\\[dDsSwWt]|\\[([^\\[\\]\\\\]|\\\\[^Qc]){1,40}\\])\\+?");

  private static final Map<String, KnownPattern> KNOWN = new ConcurrentHashMap<>();

  final Pattern pattern;
  private final boolean[] isMark;
  private final boolean takesRuns;

  private KnownPattern(String regex, boolean isKept) {
    pattern = Pattern.compile(regex);
    takesRuns = regex.endsWith("+");
    isMark = new boolean[isKept && ONE_CLASS.matcher(regex).matches() ? ASCII : 0];
    for (char each = 0; each < isMark.length; each++) {
      isMark[each] = pattern.matcher(String.valueOf(each)).matches();
    }
  }

  static KnownPattern of(String regex) {
    KnownPattern known = KNOWN.get(regex);
    if (known == null) {
      // A program that makes its patterns from its records must not fill the heap with them.
      boolean isKept = KNOWN.size() < MOST_PATTERNS && regex.length() <= LONGEST_PATTERN;
      known = new KnownPattern(regex, isKept);
      if (isKept) {
        KNOWN.put(regex, known);
      }
    }
    return known;
  }

  String[] split(String text, int limit) {
    if (limit > 0 || isMark.length == 0) {
      return pattern.split(text, limit);
    }
    Cells cells = new Cells(text);
    int from = 0;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next >= ASCII) {
        return pattern.split(text, limit);
      } else if (isMark[next]) {
        if (!takesRuns || at > from || at == 0) {
          cells.add(from, at);
        }
        from = at + 1;
      }
    }
    return cells.withLast(from, limit);
  }
}
