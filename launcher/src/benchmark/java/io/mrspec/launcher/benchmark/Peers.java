package io.mrspec.launcher.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** The other runners, each started as a process of its own. */
public final class Peers {
  private Peers() {}

  /** {@code QUERY OUTPUT}: DuckDB, from text to text. */
  public static final class Duck {
    private Duck() {}

    public static void main(String[] args) throws Exception {
      try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
          Statement statement = connection.createStatement()) {
        statement.execute(
            "copy ("
                + args[0]
                + ") to '"
                + args[1].replace("'", "''")
                + "' (format csv, header false, delimiter '\t')");
      }
    }
  }

  /** {@code INPUT OUTPUT}: a word count under a hand-written driver, on Hadoop's defaults. */
  public static final class Driver {
    /** The same classes, for mrspec. */
    static final String SPEC =
        "jobs: [{mapper: %s, combiner: &sum %s, reducer: *sum, reducers: auto}]"
            .formatted(TokenCounterMapper.class.getName(), IntSumReducer.class.getName());

    private Driver() {}

    public static void main(String[] args) throws Exception {
      Job job = Job.getInstance();
      job.setMapperClass(TokenCounterMapper.class);
      job.setCombinerClass(IntSumReducer.class);
      job.setReducerClass(IntSumReducer.class);
      job.setOutputKeyClass(Text.class);
      job.setOutputValueClass(IntWritable.class);
      FileInputFormat.addInputPath(job, new Path(args[0]));
      FileOutputFormat.setOutputPath(job, new Path(args[1]));
      System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
  }
}
