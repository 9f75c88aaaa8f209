package io.mrspec.jobs.wordcount;

import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Plugin;
import java.util.List;

/** Word counts in several orders, and statistics of initials. */
public final class WordCountPlugin implements Plugin {
  @Override
  public List<Part> parts() {
    return List.of(
        Part.of("words", WordMapper.class, "Each word of the text, with a count of 1")
            .withOptions(WordMapper.Settings.class),
        Part.of("sum", SumReducer.class, "Adds up the counts of each key"),
        Part.of(
            "word-totals",
            WordTotals.class,
            "Adds up the counts of each word for printing, quoting one that holds a tab"),
        Part.of("reversed", ReversedOrder.class, "Text in descending order of its bytes"),
        Part.of(
            "by-length",
            LengthOrder.class,
            "Text by its number of code points, then their sum, then its bytes"),
        Part.of(
            "by-letter",
            LetterPartitioner.class,
            "Four files by first letter: a-f, g-n, o-t and the rest"),
        Part.of(
            "by-initial", InitialPartitioner.class, "Sends words with one initial to one reducer"),
        Part.of("same-initial", InitialGrouping.class, "Groups words by their first code point"),
        Part.of(
            "initial-statistics",
            InitialStatistics.class,
            "For a group of words and counts: words, distinct words, and how many occur 1 to 10 times"));
  }

  @Override
  public List<String> pipelines() {
    return List.of(
        "word-count",
        "word-count-reversed",
        "word-count-by-length",
        "word-count-by-letter",
        "word-initials");
  }
}
