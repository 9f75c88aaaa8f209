package textbook;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** {@code JOB INPUT OUTPUT}: jobs as a course teaches them, with no thought for speed. */
public final class Textbook {
  private Textbook() {}

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setJarByClass(Textbook.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(Totals.class);
    switch (args[0]) {
      case "means" -> {
        job.setMapperClass(Readings.class);
        job.setCombinerClass(Add.class);
        job.setReducerClass(Mean.class);
      }
      case "traffic" -> {
        job.setMapperClass(Traffic.class);
        job.setReducerClass(Add.class);
      }
      default -> {
        job.setMapperClass(Scores.class);
        job.setMapOutputKeyClass(Score.class);
        job.setMapOutputValueClass(IntWritable.class);
        job.setGroupingComparatorClass(ByName.class);
        job.setReducerClass(Best.class);
      }
    }
    FileInputFormat.addInputPath(job, new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }

  public static final class Totals implements Writable {
    private long first;
    private long second;

    public Totals() {}

    Totals(long first, long second) {
      this.first = first;
      this.second = second;
    }

    static Totals of(Iterable<Totals> parts) {
      Totals all = new Totals();
      for (Totals part : parts) {
        all.first += part.first;
        all.second += part.second;
      }
      return all;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(first);
      out.writeLong(second);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      first = in.readLong();
      second = in.readLong();
    }

    @Override
    public String toString() {
      return first + "\t" + second;
    }
  }

  public static final class Readings extends Mapper<LongWritable, Text, Text, Totals> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] cells = line.toString().split(";", -1);
      context.write(new Text(cells[0]), new Totals(Math.round(Float.parseFloat(cells[1]) * 10), 1));
    }
  }

  public static final class Traffic extends Mapper<LongWritable, Text, Text, Totals> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] cells = line.toString().split("\t", -1);
      context.write(
          new Text(cells[1]), new Totals(Long.parseLong(cells[5]), Long.parseLong(cells[6])));
    }
  }

  public static final class Add extends Reducer<Text, Totals, Text, Totals> {
    @Override
    protected void reduce(Text key, Iterable<Totals> parts, Context context)
        throws IOException, InterruptedException {
      context.write(key, Totals.of(parts));
    }
  }

  public static final class Mean extends Reducer<Text, Totals, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Totals> parts, Context context)
        throws IOException, InterruptedException {
      Totals all = Totals.of(parts);
      context.write(
          key, new Text(String.format(Locale.ROOT, "%.2f", all.first / 10.0 / all.second)));
    }
  }

  /** By name, and then from the best score down. */
  public static final class Score implements WritableComparable<Score> {
    private String name = "";
    private int points;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(name);
      out.writeInt(points);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      name = in.readUTF();
      points = in.readInt();
    }

    @Override
    public int compareTo(Score other) {
      int order = name.compareTo(other.name);
      return order != 0 ? order : Integer.compare(other.points, points);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Score score && compareTo(score) == 0;
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  public static final class ByName extends WritableComparator {
    public ByName() {
      super(Score.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop's signature
    public int compare(WritableComparable one, WritableComparable other) {
      return ((Score) one).name.compareTo(((Score) other).name);
    }
  }

  public static final class Scores extends Mapper<LongWritable, Text, Score, IntWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] cells = line.toString().split("\\s+", -1);
      Score score = new Score();
      score.name = cells[0];
      score.points = Integer.parseInt(cells[1]);
      context.write(score, new IntWritable(score.points));
    }
  }

  public static final class Best extends Reducer<Score, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Score score, Iterable<IntWritable> points, Context context)
        throws IOException, InterruptedException {
      int place = 0;
      for (IntWritable each : points) {
        if (place++ < 3) {
          context.write(new Text(score.name), each);
        }
      }
    }
  }
}
