package io.mrspec.launcher.runtime.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextFile;
import io.mrspec.launcher.job.PartKeys;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/**
 * Text that Hadoop's own reader cuts into records, for the settings that ours does not reproduce.
 * Like any text with no input format named, each record is checked against the job's encoding.
 */
final class CheckedRecords extends RecordReader<Object, Object> {
  private final InputListener listener;
  private final LongWritable offset = new LongWritable();
  private final Text record = new Text();
  private RecordReader<?, ?> stock;
  private CharsetDecoder decoder;
  private TextFile file;
  private boolean startsFile;
  private long count;

  CheckedRecords(InputListener listener) {
    this.listener = listener;
  }

  @Override
  @SuppressWarnings("unchecked") // its records are only read
  public void initialize(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    JobConf conf = (JobConf) context.getConfiguration();
    FileSplit piece = (FileSplit) split;
    Charset encoding = Charset.forName(conf.get(TextFile.ENCODING, UTF_8.name()));
    file = new TextFile(piece.getPath(), conf);
    if (!encoding.canEncode()
        || "\n".getBytes(encoding).length > 1
        || (file.isCompressed()
            && new CompressionCodecFactory(conf).getCodec(piece.getPath()) == null)) {
      throw new BadInputException(
          file.name()
              + ": the job's settings need Hadoop's own reader, which lacks this file's encoding or"
              + " compression; save it as UTF-8, plain or with gzip");
    }
    // Opening it names a workbook or a tar file for what it is.
    file.read(Cut.LINE, listener).close();
    decoder = encoding.newDecoder();
    startsFile = piece.getStart() == 0;
    String delimiter = conf.get("textinputformat.record.delimiter", "");
    byte[] bytes = delimiter.isEmpty() ? null : delimiter.getBytes(encoding);
    if (PartKeys.mapsInOldApi(conf)) {
      org.apache.hadoop.mapred.RecordReader<?, ?> old =
          new org.apache.hadoop.mapred.LineRecordReader(
              conf, new org.apache.hadoop.mapred.FileSplit(piece), bytes);
      stock =
          new OldInputFormat.OldReader((org.apache.hadoop.mapred.RecordReader<Object, Object>) old);
    } else {
      stock = new LineRecordReader(bytes);
    }
    stock.initialize(split, context);
  }

  @Override
  public boolean nextKeyValue() throws IOException, InterruptedException {
    while (stock.nextKeyValue()) {
      count++;
      offset.set(((LongWritable) stock.getCurrentKey()).get());
      Text raw = (Text) stock.getCurrentValue();
      try {
        String text =
            decoder.decode(ByteBuffer.wrap(raw.getBytes(), 0, raw.getLength())).toString();
        record.set(text.startsWith("\uFEFF") ? text.substring(1) : text);
        return true;
      } catch (CharacterCodingException e) {
        String reason =
            "the record at byte %s is not valid %s; name the file's encoding with --encoding"
                .formatted(offset, decoder.charset());
        listener.reject(new BadRecord(file.name(), startsFile ? count : 0, reason, raw.toString()));
      }
    }
    return false;
  }

  @Override
  public Object getCurrentKey() {
    return offset;
  }

  @Override
  public Object getCurrentValue() {
    return record;
  }

  @Override
  public float getProgress() throws IOException, InterruptedException {
    return stock.getProgress();
  }

  @Override
  public void close() throws IOException {
    if (stock != null) {
      stock.close();
    }
  }
}
