package io.mrspec.jobs.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the matches of any regular expression in each line. An empty match is no word. */
final class PatternWords {
  private final Matcher matcher;

  PatternWords(Pattern pattern) {
    matcher = pattern.matcher("");
  }

  void find(TextInput input, WordSink sink) throws IOException, InterruptedException {
    byte[] bytes = input.bytes();
    int to = input.to();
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
}
