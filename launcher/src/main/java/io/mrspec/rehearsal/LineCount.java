package io.mrspec.rehearsal;

import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Counts equal lines, as a textbook would: with a driver, a combiner and a value of its own. */
@SuppressWarnings("SameNameButDifferent") // each part has its own Context
public final class LineCount extends Configured implements Tool {
  public static void main(String[] args) throws Exception {
    ToolRunner.run(new LineCount(), args);
  }

  @Override
  public int run(String[] args) throws IOException, InterruptedException, ClassNotFoundException {
    Job job = Job.getInstance(getConf());
    job.setJarByClass(LineCount.class);
    job.setMapperClass(Lines.class);
    job.setCombinerClass(Sum.class);
    job.setReducerClass(Sum.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Count.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  static final class Count extends LongWritable {}

  static final class Lines extends Mapper<LongWritable, Text, Text, Count> {
    private final Count one = new Count();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      one.set(1);
      context.write(line, one);
    }
  }

  static final class Sum extends Reducer<Text, Count, Text, Count> {
    @Override
    protected void reduce(Text line, Iterable<Count> counts, Context context)
        throws IOException, InterruptedException {
      Count sum = new Count();
      for (Count count : counts) {
        sum.set(sum.get() + count.get());
      }
      context.write(line, sum);
    }
  }
}
