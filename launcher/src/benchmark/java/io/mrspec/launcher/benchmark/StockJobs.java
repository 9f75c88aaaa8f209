package io.mrspec.launcher.benchmark;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** {@code NAME JAR INPUT OUTPUT}: a job under a driver, on the cluster of the class path. */
public final class StockJobs {
  static final int REDUCERS = 2;

  private StockJobs() {}

  /** Reads {@code NAME tab NUMBER} below a header. */
  public static final class Scores extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text name = new Text();
    private final LongWritable score = new LongWritable();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (offset.get() > 0) {
        String text = line.toString();
        int tab = text.indexOf('\t');
        name.set(text.substring(0, tab));
        score.set(Long.parseLong(text, tab + 1, text.length(), 10));
        context.write(name, score);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setJar(args[1]);
    job.setNumReduceTasks(REDUCERS);
    job.setOutputKeyClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[2]));
    FileOutputFormat.setOutputPath(job, new Path(args[3]));
    switch (args[0]) {
      case "word-count" -> {
        job.setMapperClass(TokenCounterMapper.class);
        job.setCombinerClass(IntSumReducer.class);
        job.setReducerClass(IntSumReducer.class);
        job.setOutputValueClass(IntWritable.class);
      }
      case "aggregate" -> {
        job.setMapperClass(Scores.class);
        job.setCombinerClass(LongSumReducer.class);
        job.setReducerClass(LongSumReducer.class);
        job.setOutputValueClass(LongWritable.class);
      }
      default -> {
        job.setInputFormatClass(KeyValueTextInputFormat.class);
        job.setOutputValueClass(Text.class);
        job.setPartitionerClass(TotalOrderPartitioner.class);
        TotalOrderPartitioner.setPartitionFile(job.getConfiguration(), new Path(args[3] + ".keys"));
        InputSampler.writePartitionFile(job, new InputSampler.SplitSampler<>(100_000, 10));
      }
    }
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
