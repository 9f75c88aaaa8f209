package io.mrspec.launcher.cli;

import io.mrspec.core.spec.Spelling;
import io.mrspec.core.text.Counts;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.plan.SpecLibrary;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The words for a command line that can't be parsed. */
final class Misuse {
  /** A shell may have made thousands of a glob. */
  private static final int MAX_WORDS_SHOWN = 3;

  private Misuse() {}

  static String explain(ParameterException e, File workingFolder) {
    String message = String.valueOf(e.getMessage());
    if (!(e instanceof UnmatchedArgumentException unmatched)) {
      return message;
    }
    List<String> words = unmatched.getUnmatched();
    if (words.size() > MAX_WORDS_SHOWN) {
      message =
          Counts.of(words.size(), "word")
              + " too many: "
              + String.join(", ", words.subList(0, MAX_WORDS_SHOWN))
              + ", ...";
    }
    // With no spec read, any parameter that has lost its -p may be a secret.
    for (String word : words.subList(0, Math.min(words.size(), MAX_WORDS_SHOWN))) {
      message =
          message.replace(word, word.replaceFirst("(?s)^([\\w.:-]+=).+", "$1" + Secrets.MASK));
    }
    return message + hint(e.getCommandLine(), words.get(0), workingFolder);
  }

  private static String hint(CommandLine line, String word, File workingFolder) {
    List<String> names = new ArrayList<>(line.getCommandSpec().optionsMap().keySet());
    names.addAll(line.getSubcommands().keySet());
    if (line.getParent() == null && isPipeline(word, workingFolder)) {
      return "; to run that pipeline, write 'mrspec run " + word + "'";
    }
    String name = word.replaceAll("(?s)=.*", "");
    // The dashes that all options share would make short ones seem alike.
    Optional<String> meant =
        Spelling.nearest(name, names)
            .filter(near -> Spelling.nearest(bare(name), List.of(bare(near))).isPresent());
    if (meant.isPresent()) {
      return "; did you mean '" + meant.get() + "'?";
    }
    if (new File(workingFolder, word).exists()) {
      return "; -i takes one path, so quote a glob, or give the folder";
    }
    boolean mayBeParameter = names.contains("-p") && word.matches("(?s)--\\w.*|[\\w-]+=.*");
    return mayBeParameter ? "; if it is a parameter, write -p " + bare(name) + "=VALUE" : "";
  }

  private static String bare(String option) {
    return option.replaceFirst("^-+", "");
  }

  private static boolean isPipeline(String word, File workingFolder) {
    return SpecLibrary.isFileName(word)
        || new SpecLibrary(List.of(), workingFolder).catalogue().pipelineNames().contains(word);
  }
}
