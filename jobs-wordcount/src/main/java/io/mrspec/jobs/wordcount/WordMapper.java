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
import org.jspecify.annotations.Nullable;

/** Writes each word of the text with a count of 1. */
public final class WordMapper extends BlockMapper<Text, LongWritable> {
  /** The mapper's options. */
  public record Settings(
      @Option(value = "Count words in lower case", byDefault = "false") boolean lowercase,
      @Option("A regular expression for a word, in place of splitting at white space")
          Optional<Pattern> pattern) {}

  /** One way of finding a block's words. */
  private interface Finder {
    void find(TextInput block, WordSink sink) throws IOException, InterruptedException;
  }

  private Settings settings;
  private Finder finder;
  private Cut cut = Cut.LINE;
  private int shortest;
  private @Nullable WordSink sink;

  @Override
  protected void setup(Context context) {
    settings = Options.read(context.getConfiguration(), Settings.class);
    Optional<ClassPattern> classes = settings.pattern().flatMap(ClassPattern::of);
    if (settings.pattern().isEmpty()) {
      finder = runsOf(new SpacedWords());
      cut = Cut.WORD;
    } else if (classes.isPresent()) {
      finder = runsOf(classes.get());
      cut = classes.get().mayHoldWhiteSpace() ? Cut.LINE : Cut.WORD;
      shortest = classes.get().shortest();
    } else {
      finder = new PatternWords(settings.pattern().get())::find;
    }
  }

  @Override
  protected Cut cut() {
    return cut;
  }

  @Override
  protected void mapBlocks(TextInput input, Emitter<Text, LongWritable> out)
      throws IOException, InterruptedException {
    if (sink == null) {
      sink = new WordSink(out, settings.lowercase(), shortest);
    }
    while (input.next()) {
      finder.find(input, sink);
    }
  }

  private static Finder runsOf(WordRuns.Classes classes) {
    WordRuns runs = new WordRuns(classes);
    return (block, sink) -> runs.find(block.bytes(), block.from(), block.to(), sink);
  }
}
