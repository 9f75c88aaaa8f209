package io.mrspec.launcher.runtime.task;

import io.mrspec.launcher.usercode.quick.TextCalls;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;

/**
 * Writes what Hadoop's {@code RegexMapper} would. Java tries a pattern at each character; one that
 * starts with plain text is here tried only where that text stands.
 */
final class QuickRegexMapper extends Mapper<Object, Text, Text, LongWritable> {
  private static final String PLAIN = "[\\w !\"#%&',/:;<=>@~-]";

  /** No quantifier may follow, not even past an empty quotation or a change of flags. */
  private static final Pattern START =
      Pattern.compile(PLAIN + "+(?=" + PLAIN + "|\\z|[\\[.$]|\\\\[^Q]|\\([^?])");

  private Matcher matcher;
  private String start;
  private int group;

  /** The text with which each match of a pattern starts, or less of it. */
  static String startOf(String regex) {
    Matcher plain = START.matcher(regex);
    return plain.lookingAt() && !regex.contains("|") && !regex.contains("\\G") ? plain.group() : "";
  }

  @Override
  protected void setup(Context context) {
    String regex = context.getConfiguration().get(RegexMapper.PATTERN);
    matcher =
        Pattern.compile(regex).matcher("").useTransparentBounds(true).useAnchoringBounds(false);
    start = startOf(regex);
    group = context.getConfiguration().getInt(RegexMapper.GROUP, 0);
  }

  @Override
  protected void map(Object key, Text line, Context context)
      throws IOException, InterruptedException {
    String text = TextCalls.toString(line);
    matcher.reset(text);
    for (int from = 0; finds(text, from); from = matcher.end()) {
      Text found = new Text();
      TextCalls.set(found, matcher.group(group));
      context.write(found, new LongWritable(1));
    }
  }

  private boolean finds(String text, int from) {
    if (start.isEmpty()) {
      return matcher.find();
    }
    for (int at = from; (at = text.indexOf(start, at)) >= 0; at++) {
      if (matcher.region(at, text.length()).lookingAt()) {
        return true;
      }
    }
    return false;
  }
}
