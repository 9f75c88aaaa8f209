package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.format.Field;
import io.mrspec.core.format.Table;
import io.mrspec.core.format.TableOptions;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowMapper;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.RowWriter;
import io.mrspec.core.row.Schema;
import io.mrspec.core.row.Tuple;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnErrorTest {
  private static final String PARTS = "io.mrspec.launcher.runtime.task.OnErrorTest$";

  private Workbench bench;

  /** Writes each number of a line as soon as it has read it. */
  public static class Numbers extends Mapper<LongWritable, Text, Text, IntWritable> {
    private final IntWritable number = new IntWritable();

    @Override
    protected void map(LongWritable at, Text line, Context context)
        throws IOException, InterruptedException {
      if (line.toString().equals("error")) {
        throw new StackOverflowError("too deep");
      }
      for (String word : line.toString().split(" ", -1)) {
        number.set(Integer.parseInt(word));
        context.write(new Text("n"), number);
      }
    }
  }

  public static final class Old extends org.apache.hadoop.mapred.MapReduceBase
      implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    public void map(
        LongWritable at, Text line, OutputCollector<Text, IntWritable> out, Reporter reporter)
        throws IOException {
      for (String word : line.toString().split(" ", -1)) {
        out.collect(new Text("n"), new IntWritable(Integer.parseInt(word)));
      }
    }
  }

  public static final class OwnLoop extends Numbers {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      super.run(context);
    }
  }

  public static final class Broken
      extends org.apache.hadoop.mapreduce.Partitioner<Text, IntWritable> {
    @Override
    public int getPartition(Text key, IntWritable value, int count) {
      throw new IllegalStateException("no partition");
    }
  }

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    bench = new Workbench(folder);
    bench.write("in.txt", "1 2\n30 x\n4\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mapper: ~Numbers",
        "mapper: ~Numbers, reducers: 0",
        "mapper: ~Old",
        "mapper: [org.apache.hadoop.mapreduce.Mapper, ~Numbers]",
        "mapper: [~Numbers, org.apache.hadoop.mapreduce.Mapper]"
      })
  void aRecordOnWhichTheMapperThrowsLeavesNothingInTheResult(String job) throws Exception {
    pipeline(job).maxBadRecords(1).run();

    assertThat(bench.output()).containsExactlyInAnyOrder("n\t1", "n\t2", "n\t4");
    assertThat(Files.readString(bench.folder().resolve("out/_rejected")))
        .matches(
            "in.txt\t2\tjava.lang.NumberFormatException: .*\"x\" \\(OnErrorTest.java:\\d+\\)\t30 x\n");
  }

  /** Writes each row, and then finds fault with it. */
  public static final class Rows extends RowMapper<Tuple, NullWritable> {
    private static final Column NUMBER = Column.number("n");

    @Override
    protected Schema schema(Configuration conf) {
      return Schema.by(NUMBER);
    }

    @Override
    protected RowReader reader(Configuration conf) {
      return Table.of(TableOptions.DEFAULTS, Field.number(NUMBER).from(List.of("1")));
    }

    @Override
    protected void mapRow(Row row, RowWriter out) throws IOException, InterruptedException {
      out.write(row);
      if (row.whole(NUMBER) == 2) {
        throw new IllegalStateException("even");
      }
    }
  }

  @Test
  void aRowMapperRejectsToo() throws Exception {
    bench.write("in.txt", "1\n2\n3\n");

    pipeline("mapper: ~Rows").maxBadRecords(1).run();

    assertThat(bench.output()).containsExactly("1", "3");
    assertThat(bench.folder().resolve("out/_rejected"))
        .content()
        .startsWith("in.txt\t2\t")
        .contains("even");
  }

  @Test
  void theLimitStillHolds() {
    assertThatThrownBy(() -> pipeline("mapper: ~Numbers").run())
        .hasMessageContainingAll("in.txt:2", "--max-bad-records");
  }

  @Test
  void anErrorOfJavaOrOfAnotherPartIsNoBadRecord() throws IOException {
    assertThatThrownBy(
            pipeline("mapper: ~Numbers, partitioner: ~Broken, reducers: 2")
                    .noCheck()
                    .maxBadRecords(9)
                ::run)
        .hasMessageContaining("no partition");
    bench.write("in.txt", "error\n");
    assertThatThrownBy(pipeline("mapper: ~Numbers").maxBadRecords(9)::run)
        .hasMessageContaining("too deep");
  }

  @Test
  void warnsOfAMapperWhoseLoopIsItsOwn() throws Exception {
    bench.write("in.txt", "1\n");

    assertThat(pipeline("mapper: ~OwnLoop").run().warnings())
        .anyMatch(warning -> warning.contains("in spite of 'on-error'"));
  }

  private Pipeline pipeline(String job) throws IOException {
    return bench
        .pipeline(
            bench.write("s.yaml", "jobs: [{on-error: reject, " + job.replace("~", PARTS) + "}]"))
        .input("in.txt");
  }
}
