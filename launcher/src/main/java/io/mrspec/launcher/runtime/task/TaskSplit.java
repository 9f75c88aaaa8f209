package io.mrspec.launcher.runtime.task;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * What one map task reads: pieces of one of the job's sources. A piece is a {@code FileSplit}, or
 * whatever the source's input format made.
 */
public final class TaskSplit extends InputSplit implements Writable, Configurable {
  private int source;
  private List<InputSplit> pieces = List.of();
  private long length;
  private int firstTurn = -1;
  private String[] hosts = {};
  private Configuration conf;

  /** For Hadoop, which then calls {@link #setConf} and {@link #readFields}. */
  public TaskSplit() {}

  /** Hadoop starts the tasks of the greatest {@code length} first, and else keeps their order. */
  public TaskSplit(int source, List<InputSplit> pieces, long length, Configuration conf) {
    this.source = source;
    this.pieces = List.copyOf(pieces);
    this.length = length;
    this.conf = conf;
  }

  /** Has each piece mapped as if by a task of its own, numbered from this one. See {@link Turn}. */
  public TaskSplit inTurnsFrom(int number) {
    firstTurn = number;
    return this;
  }

  /** Replaces the length that Hadoop is told. */
  public void claimLength(long bytes) {
    length = bytes;
  }

  /** Says where the task had best run. */
  public TaskSplit near(String[] names) {
    hosts = names;
    return this;
  }

  OptionalInt firstTurn() {
    return firstTurn < 0 ? OptionalInt.empty() : OptionalInt.of(firstTurn);
  }

  public int source() {
    return source;
  }

  public List<InputSplit> pieces() {
    return pieces;
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public String[] getLocations() {
    return hosts;
  }

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public Configuration getConf() {
    return conf;
  }

  @Override
  @SuppressWarnings("unchecked") // the serializer is made for this very piece
  public void write(DataOutput out) throws IOException {
    out.writeInt(source);
    out.writeInt(firstTurn);
    out.writeInt(pieces.size());
    SerializationFactory factory = new SerializationFactory(conf);
    for (InputSplit piece : pieces) {
      Text.writeString(out, piece.getClass().getName());
      if (piece.getClass() == FileSplit.class) {
        writeFileSplit((FileSplit) piece, out);
      } else {
        Serializer<InputSplit> serializer =
            factory.getSerializer((Class<InputSplit>) piece.getClass());
        serializer.open((OutputStream) out);
        serializer.serialize(piece);
      }
    }
  }

  @Override
  @SuppressWarnings("unchecked") // the class is the one that was written
  public void readFields(DataInput in) throws IOException {
    source = in.readInt();
    firstTurn = in.readInt();
    pieces = new ArrayList<>();
    for (int count = in.readInt(); count > 0; count--) {
      Class<InputSplit> type = (Class<InputSplit>) conf.getClassByNameOrNull(Text.readString(in));
      if (FileSplit.class.equals(type)) {
        pieces.add(
            new FileSplit(
                new Path(URI.create(Text.readString(in))),
                in.readLong(),
                in.readLong(),
                new String[0]));
      } else {
        Deserializer<InputSplit> deserializer =
            new SerializationFactory(conf).getDeserializer(type);
        deserializer.open((InputStream) in);
        pieces.add(deserializer.deserialize(null));
      }
    }
  }

  /** As a URI: a path's own text does not survive every character that a name can have. */
  private static void writeFileSplit(FileSplit split, DataOutput out) throws IOException {
    Text.writeString(out, split.getPath().toUri().toString());
    out.writeLong(split.getStart());
    out.writeLong(split.getLength());
  }
}
