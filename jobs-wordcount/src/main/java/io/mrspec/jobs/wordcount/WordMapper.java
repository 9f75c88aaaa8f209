package io.mrspec.jobs.wordcount;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Writes each word of the text with a count of 1. */
public final class WordMapper extends BlockMapper<Text, LongWritable> {
  /** The mapper's options. */
  public record Settings(
      @Option(value = "Count words in lower case", byDefault = "false") boolean lowercase,
      @Option("A regular expression for a word, in place of splitting at white space")
          Optional<Pattern> pattern) {}

  private final SpacedWords spaced = new SpacedWords();
  private Settings settings;
  private Optional<PatternWords> pattern;
  private Cut cut;

  @Override
  protected void setup(Context context) {
    settings = Options.read(context.getConfiguration(), Settings.class);
    pattern = settings.pattern().map(PatternWords::new);
    cut =
        settings.pattern().filter(PatternWords::mayNeedWholeLines).isPresent()
            ? Cut.LINE
            : Cut.WORD;
  }

  @Override
  protected Cut cut() {
    return cut;
  }

  @Override
  protected void mapBlocks(TextInput input, Emitter<Text, LongWritable> out)
      throws IOException, InterruptedException {
    WordSink sink = new WordSink(out, settings.lowercase());

    while (input.next()) {
      if (pattern.isPresent()) {
        pattern.get().find(input, sink);
      } else {
        spaced.find(input.bytes(), input.from(), input.to(), sink);
      }
    }
  }
}
