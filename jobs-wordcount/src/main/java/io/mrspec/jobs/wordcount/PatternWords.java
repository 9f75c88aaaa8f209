package io.mrspec.jobs.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.input.WhiteSpace;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the matches of a regular expression in each line. An empty match is no word. */
final class PatternWords {
  /** A class of characters, repeated: {@code [a-z']+}, {@code \w+} or {@code \p{L}+}. */
  private static final Pattern RUN_OF_ONE_CLASS =
      Pattern.compile("(\\\\[wdS]|\\\\[pP]\\{[\\w=]+}|\\[(?:[^\\[\\]\\\\]|\\\\[^Qc])++])\\+");

  private static final byte UNKNOWN = 0;
  private static final byte INSIDE = 1;
  private static final byte OUTSIDE = 2;

  private final Matcher matcher;
  private final byte @Nullable [] membership;

  PatternWords(Pattern pattern) {
    matcher = pattern.matcher("");
    membership = isRunOfOneClass(pattern) ? new byte[Character.MAX_CODE_POINT + 1] : null;
  }

  /**
   * Whether a match could hold white space or look across it, so that a line can't be cut there.
   */
  static boolean mayNeedWholeLines(Pattern pattern) {
    return !isRunOfOneClass(pattern)
        || IntStream.rangeClosed(0, 0x3000)
            .filter(WhiteSpace::is)
            .anyMatch(space -> pattern.matcher(Character.toString(space)).matches());
  }

  void find(TextInput input, WordSink sink) throws IOException, InterruptedException {
    byte[] bytes = input.bytes();
    int to = input.to();
    if (membership != null) {
      findRuns(bytes, input.from(), to, membership, sink);
      return;
    }
    for (int from = input.from(); from < to; ) {
      int end = Lines.end(bytes, from, to);
      try {
        findMatches(bytes, from, end, sink);
      } catch (StackOverflowError e) {
        throw new BadRecord(
                input.file().name(),
                input.lineOf(from),
                "the pattern recurses too deeply on this line; write a repeated group such as (a|b)+ as a class, [ab]+",
                new String(bytes, from, end - from, UTF_8))
            .toException();
      }
      from = Lines.next(bytes, end, to);
    }
  }

  private static boolean isRunOfOneClass(Pattern pattern) {
    return RUN_OF_ONE_CLASS.matcher(pattern.pattern()).matches();
  }

  private void findMatches(byte[] bytes, int from, int to, WordSink sink)
      throws IOException, InterruptedException {
    String line = new String(bytes, from, to - from, UTF_8);
    boolean isAscii = line.length() == to - from;
    matcher.reset(line);
    while (matcher.find()) {
      if (matcher.end() == matcher.start()) {
        continue;
      }
      if (isAscii) {
        sink.add(bytes, from + matcher.start(), from + matcher.end());
      } else {
        byte[] word = matcher.group().getBytes(UTF_8);
        sink.add(word, 0, word.length);
      }
    }
  }

  /** Asks the pattern about each code point once, and from then on a table. */
  private void findRuns(byte[] bytes, int from, int to, byte[] known, WordSink sink)
      throws IOException, InterruptedException {
    int start = from;
    for (int at = from; at < to; ) {
      int codePoint = CodePoints.at(bytes, at, to);
      int next = at + CodePoints.length(bytes[at]);
      if (known[codePoint] == UNKNOWN) {
        boolean inside =
            codePoint != '\n'
                && codePoint != '\r'
                && matcher.reset(Character.toString(codePoint)).matches();
        known[codePoint] = inside ? INSIDE : OUTSIDE;
      }
      if (known[codePoint] == OUTSIDE) {
        if (at > start) {
          sink.add(bytes, start, at);
        }
        start = next;
      }
      at = next;
    }
    if (to > start) {
      sink.add(bytes, start, to);
    }
  }
}
