package io.mrspec.harness;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.input.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;

/** Runs a block mapper over one file, as a task would. */
public final class MapTask<K, V> extends WrappedMapper<LongWritable, Text, K, V>.Context
    implements BlockMapper.Host<K, V> {
  private final Queue<TextFile> files = new ArrayDeque<>();
  private final InputListener listener;
  private final ObjectEmitter.Target<K, V> target;

  public MapTask(JobConf conf, InputListener listener, ObjectEmitter.Target<K, V> target) {
    new WrappedMapper<LongWritable, Text, K, V>()
        .super(new MapContextImpl<>(conf, new TaskAttemptID(), null, null, null, null, null));
    this.listener = listener;
    this.target = target;
  }

  public void run(BlockMapper<K, V> mapper, String text) throws IOException, InterruptedException {
    java.nio.file.Path file = Files.writeString(Files.createTempFile("rows", ".txt"), text);
    try {
      files.add(new TextFile(new Path(file.toUri()), getConfiguration()));
      mapper.run(this);
    } finally {
      Files.delete(file);
    }
  }

  @Override
  public Optional<FilePart> nextPart() throws IOException {
    return files.isEmpty()
        ? Optional.empty()
        : Optional.of(FilePart.whole(files.remove(), listener));
  }

  @Override
  public Emitter<K, V> emitter() {
    return new ObjectEmitter<>(target, getMapOutputValueClass());
  }

  @Override
  public InputListener listener() {
    return listener;
  }

  @Override
  public boolean hasBlocks() {
    return true;
  }
}
