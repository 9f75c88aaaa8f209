package io.mrspec.launcher.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.job.QuickLocalFileSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The records that one job hands to the next come back once each, however their file is split. */
class RecordBlocksTest {
  @TempDir File folder;

  private final JobConf conf = new JobConf();

  @Property(seed = "1", tries = 12)
  void anySplitsGiveEachRecordOnce(@ForAll long seed, @ForAll boolean areWritable)
      throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    File file = File.createTempFile("records", ".seq");
    conf.setStrings(
        "io.serializations",
        "org.apache.hadoop.io.serializer.WritableSerialization",
        JavaSerialization.class.getName());
    conf.setOutputKeyClass(areWritable ? Text.class : String.class);
    conf.setOutputValueClass(IntWritable.class);
    QuickLocalFileSystem.install(conf, file.getParentFile());
    List<String> written = new ArrayList<>();
    try {
      try (RecordBlockWriter writer = new RecordBlockWriter(new Path(file.toURI()), conf)) {
        for (int number = random.nextInt(3) * 4000; number > 0; number--) {
          String key = "k".repeat(random.nextInt(number % 1000 == 0 ? 200_000 : 200));
          writer.append(areWritable ? new Text(key) : key, new IntWritable(number));
          written.add(key.length() + "=" + number);
        }
      }

      assertThat(read(file, random.nextInt(20_000, 300_000))).isEqualTo(written);
    } finally {
      Files.delete(file.toPath());
    }
  }

  @Test
  void refusesARecordOfAnotherClass() throws IOException {
    conf.setOutputKeyClass(Text.class);
    conf.setOutputValueClass(IntWritable.class);

    try (RecordBlockWriter writer =
        new RecordBlockWriter(new Path(new File(folder, "records").toURI()), conf)) {
      assertThatThrownBy(() -> writer.append(new Text(), new LongWritable()))
          .hasMessageContainingAll("the job's output value", "LongWritable", "IntWritable");
    }
  }

  private List<String> read(File file, int splitBytes) throws IOException, InterruptedException {
    List<String> records = new ArrayList<>();
    TaskAttemptContext context = Contexts.attempt(conf, new TaskAttemptID());
    for (long start = 0; start < file.length(); start += splitBytes) {
      FileSplit split =
          new FileSplit(
              new Path(file.toURI()),
              start,
              Math.min(splitBytes, file.length() - start),
              new String[0]);
      try (RecordReader<Object, Object> reader =
          new RecordBlockInputFormat().createRecordReader(split, context)) {
        reader.initialize(split, context);
        while (reader.nextKeyValue()) {
          records.add(reader.getCurrentKey().toString().length() + "=" + reader.getCurrentValue());
        }
      }
    }
    return records;
  }
}
