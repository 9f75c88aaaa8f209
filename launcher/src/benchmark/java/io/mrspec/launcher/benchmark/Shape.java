package io.mrspec.launcher.benchmark;

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A bundled pipeline on one kind of input. */
enum Shape implements Contest {
  WORDS(Data.PROSE, "word-count"),
  WORDS_CHINESE(Data.CHINESE, "word-count"),
  WORDS_URLS(Data.URLS, "word-count"),
  WORDS_UNIQUE(Data.UNIQUE, "word-count"),
  WORDS_REPEATED(Data.REPEATED, "word-count"),
  WORDS_GZIP(Data.PROSE, Storage.GZIP, "word-count"),
  WORDS_2000_FILES(Data.PROSE, Storage.MANY_FILES, "word-count"),
  WORDS_LOWERCASE(Data.CAPITALS, "word-count -p lowercase=true"),
  WORDS_LETTERS(Data.CAPITALS, "word-count -p pattern=\\p{L}+"),
  WORDS_REGEX(Data.CAPITALS, "word-count -p pattern=[A-Z][a-z]*"),
  WORDS_REVERSED(Data.PROSE, "word-count-reversed"),
  WORDS_BY_LENGTH(Data.PROSE, "word-count-by-length"),
  WORDS_BY_LETTER(Data.PROSE, "word-count-by-letter"),
  WORDS_INITIALS(Data.PROSE, "word-initials"),
  WEATHER(Data.READINGS, "temperature-average"),
  WEATHER_SUM(Data.READINGS, "temperature-sum"),
  WEATHER_TIMESTAMPS_CRLF(Data.TIMESTAMPS, Storage.CRLF, "temperature-average"),
  WEATHER_QUOTED(Data.QUOTED_READINGS, "temperature-average"),
  WEATHER_STATIONS(Data.STATIONS, "temperature-average -p by=label"),
  WEATHER_8_GZIPS(Data.READINGS, Storage.EIGHT_GZIPS, "temperature-average"),
  FLOW(Data.GATEWAY, "flow-totals"),
  FLOW_BY_PREFIX(Data.GATEWAY, "flow-by-prefix"),
  FLOW_RANKED(Data.GATEWAY, "flow-ranked"),
  FLOW_3M_PHONES_CRLF(Data.CALLS, Storage.CRLF, "flow-totals"),
  SORT(Data.SCORES, "secondary-sort"),
  SORT_DESCENDING(Data.SCORES, "secondary-sort -p order=desc"),
  SORT_TOP_3(Data.SCORES, "secondary-sort -p limit=3"),
  SORT_NUMBER_KEYS(Data.NUMBERED, "secondary-sort -p keys=number"),
  SORT_URLS(Data.URL_SCORES, "secondary-sort"),
  SORT_UNIQUE(Data.UNIQUE_SCORES, "secondary-sort"),
  SORT_ONE_KEY(Data.ONE_KEY, "secondary-sort"),
  SORT_QUOTED(Data.QUOTED_SCORES, "secondary-sort");

  /** The pipeline and its parameters, with spaces between. */
  final String command;

  private final Data data;
  private final Storage storage;

  Shape(Data data, String command) {
    this(data, Storage.PLAIN, command);
  }

  Shape(Data data, Storage storage, String command) {
    this.data = data;
    this.storage = storage;
    this.command = command;
  }

  @Override
  public List<File> inputs(Race race) throws IOException {
    return List.of(storage.folder(data, race.megabytes, race.folder));
  }

  @Override
  public List<String> arguments(List<File> inputs, File result) {
    List<String> words = new ArrayList<>(List.of(("run " + command).split(" ", -1)));
    Collections.addAll(words, "--local", "-i", inputs.get(0).getPath(), "-o", result.getPath());
    return words;
  }

  /** DuckDB rounds a tie away from zero, where mrspec rounds it to even. */
  @Override
  public void requireSame(File ours, File theirs) throws IOException {
    Answers.requireSame(
        ours, theirs, command.contains("average") ? new BigDecimal("0.01") : BigDecimal.ZERO);
  }
}
