package io.mrspec.launcher.runtime.task;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.RowCombiner;
import io.mrspec.core.row.RowReducer;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.runtime.engine.RecordBlockInputFormat;
import io.mrspec.launcher.runtime.engine.Tuning;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** The classes whose ways are known. Any other may do whatever Hadoop lets it. */
public final class KnownClasses {
  private static final String CURRENT = "org.apache.hadoop.mapreduce.";
  private static final String OLD = "org.apache.hadoop.mapred.lib.";

  /** Each makes its output of one record or group alone, on the thread that calls it. */
  private static final Set<String> STATELESS =
      Set.of(
          CURRENT + "Mapper",
          CURRENT + "Reducer",
          CURRENT + "lib.fieldsel.FieldSelectionMapper",
          CURRENT + "lib.map.InverseMapper",
          CURRENT + "lib.map.RegexMapper",
          CURRENT + "lib.map.TokenCounterMapper",
          CURRENT + "lib.reduce.IntSumReducer",
          CURRENT + "lib.reduce.LongSumReducer",
          OLD + "IdentityMapper",
          OLD + "IdentityReducer",
          OLD + "InverseMapper",
          OLD + "LongSumReducer",
          OLD + "RegexMapper",
          OLD + "TokenCountMapper");

  /** Each gives the same records, wherever its files are split. */
  private static final Set<String> INDIFFERENT_TO_SPLITS =
      Set.of(
          CURRENT + "lib.input.KeyValueTextInputFormat",
          CURRENT + "lib.input.SequenceFileInputFormat",
          CURRENT + "lib.input.TextInputFormat",
          RecordBlockInputFormat.class.getName());

  private static final Set<String> TEXT_FORMATS =
      Set.of(CURRENT + "lib.input.TextInputFormat", "org.apache.hadoop.mapred.TextInputFormat");

  private KnownClasses() {}

  /** Whether the class in this role keeps nothing between records and starts no thread. */
  public static boolean isStateless(Configuration conf, Role role) {
    return !(role == Role.MAPPER && PartKeys.hasRunner(conf))
        && PartKeys.className(conf, role)
            .map(
                name ->
                    STATELESS.contains(name)
                        || Tuning.isMarked(PartKeys.uninitialized(conf, role), Stateless.class))
            .orElse(true);
  }

  /** Whether the class in this role is one for rows, which may write only on its task's thread. */
  static boolean writesRows(Configuration conf, Role role) {
    Class<?> type = PartKeys.uninitialized(conf, role);
    return RowReducer.class.isAssignableFrom(type) || RowCombiner.class.isAssignableFrom(type);
  }

  /** Whether a split's length is in its file's bytes. A format of the user's may mean anything. */
  static boolean splitsByBytes(Configuration conf) {
    return PartKeys.className(conf, Role.INPUT_FORMAT).map(UserClassLoader::isShared).orElse(true);
  }

  /** Whether one of Hadoop's formats makes a record of each line. */
  static boolean readsLines(Configuration conf) {
    return !StockStages.has(conf, Stage.READING)
        && PartKeys.className(conf, Role.INPUT_FORMAT)
            .orElse("")
            .matches("org\\.apache\\.hadoop\\..*\\.(KeyValue)?TextInputFormat");
  }

  /** Whether the format is Hadoop's for plain text, and no runner brings objects to read into. */
  static boolean readsRawLines(Configuration conf) {
    return readsLines(conf)
        && !PartKeys.hasRunner(conf)
        && PartKeys.className(conf, Role.INPUT_FORMAT).filter(TEXT_FORMATS::contains).isPresent();
  }

  /** Whether the mappers get the same records, however large the splits are. */
  public static boolean readsAnySplits(Configuration conf) {
    return !StockStages.has(conf, Stage.READING)
        && PartKeys.className(conf, Role.INPUT_FORMAT)
            .map(INDIFFERENT_TO_SPLITS::contains)
            .orElse(true);
  }
}
