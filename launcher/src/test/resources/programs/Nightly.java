package shop;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.util.GenericOptionsParser;

/** Drivers that know nothing of mrspec. Tests compile them, so no class path has them by chance. */
public class Nightly {
  /** Counts words, but for those in the side file that the setting {@code stop} names. */
  public static class Words extends Mapper<Object, Text, Text, IntWritable> {
    private List<String> stop = List.of();

    @Override
    protected void setup(Context context) throws IOException {
      String file = context.getConfiguration().get("stop");
      stop = file == null ? stop : Files.readAllLines(java.nio.file.Path.of(file));
    }

    @Override
    protected void map(Object at, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        if (word.equals("wait")) {
          System.err.println("waiting");
          Thread.sleep(60_000);
        } else if (word.equals("fail")) {
          throw new IllegalStateException("no such word");
        } else if (!stop.contains(word)) {
          context.getCounter("shop", "words").increment(1);
          context.write(new Text(word), new IntWritable(1));
        }
      }
    }
  }

  public static class Tally extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text key, Iterable<IntWritable> values, Context context)
        throws IOException, InterruptedException {
      int count = 0;
      for (IntWritable unused : values) {
        count++;
      }
      context.write(key, new IntWritable(count));
    }
  }

  static Job count(Configuration conf, String in, String out) throws IOException {
    Job job = Job.getInstance(conf, "count");
    job.setJarByClass(Nightly.class);
    job.setMapperClass(Words.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(in));
    FileOutputFormat.setOutputPath(job, new Path(out));
    return job;
  }

  /** Exits with 0 whatever becomes of its job. */
  public static void main(String[] given) throws Exception {
    Configuration conf = new Configuration();
    String[] args = new GenericOptionsParser(conf, given).getRemainingArgs();
    Job job = count(conf, args[0], args[1]);
    job.waitForCompletion(true);
    long words = job.getCounters().findCounter("shop", "words").getValue();
    System.out.println(job.getStatus().getState() + " " + words + " " + job.getJobID());
    System.exit(0);
  }

  /** Two counts side by side, and a job that adds them to a third. */
  public static class Graph {
    public static void main(String[] args) throws Exception {
      Job total = count(new Configuration(), args[0], args[1]);
      total.getConfiguration().set("db.password", "hunter22");
      MultipleInputs.addInputPath(total, new Path(args[0]), TextInputFormat.class, Words.class);
      ControlledJob last = new ControlledJob(total, null);
      JobControl control = new JobControl("graph");
      for (String folder : List.of("left", "right")) {
        Job part = count(new Configuration(), args[0], folder);
        part.setOutputFormatClass(SequenceFileOutputFormat.class);
        MultipleInputs.addInputPath(
            total, new Path(folder), SequenceFileInputFormat.class, Mapper.class);
        ControlledJob first = new ControlledJob(part, null);
        last.addDependingJob(first);
        control.addJob(first);
      }
      control.addJob(last);
      new Thread(control).start();
      while (!control.allFinished()) {
        Thread.sleep(50);
      }
      System.exit(control.getFailedJobList().size());
    }
  }

  /** Names no class at all, so it gets the old API's defaults. */
  public static class Old {
    public static void main(String[] args) throws Exception {
      JobConf conf = new JobConf();
      conf.setNumReduceTasks(2);
      conf.setBoolean("mrspec.stock", args.length > 2);
      org.apache.hadoop.mapred.FileInputFormat.setInputPaths(conf, args[0]);
      org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(conf, new Path(args[1]));
      JobClient.runJob(conf);
    }
  }

  public static class Careless {
    public static void main(String[] args) throws Exception {
      Job job = count(new Configuration(), args[0], args[1]);
      job.setCombinerClass(Tally.class);
      job.setReducerClass(Tally.class);
      System.exit(job.waitForCompletion(true) ? 0 : 3);
    }
  }

  public static class Sharing extends Mapper<Object, Text, Text, IntWritable> {
    static String word;
    static int lines;

    @Override
    protected void map(Object at, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(new Text(word), new IntWritable(++lines));
    }

    public static void main(String[] args) throws Exception {
      word = "given";
      Job job = count(new Configuration(), args[0], args[1]);
      job.setMapperClass(Sharing.class);
      job.waitForCompletion(false);
      System.out.println(lines + " lines");
    }
  }
}
