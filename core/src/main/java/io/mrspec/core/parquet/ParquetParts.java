package io.mrspec.core.parquet;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.row.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Makes one table of files that {@link ParquetTableWriter} wrote for the same columns. */
public final class ParquetParts {
  private ParquetParts() {}

  /** Writes anew each part whose numbers have a narrower type than another's. */
  public static void giveOneSchema(List<Path> parts, Configuration conf) throws IOException {
    if (parts.size() < 2) {
      return;
    }
    List<Footer> footers = footersOf(parts, conf);
    MessageType schema = widest(footers);
    for (int index = 0; index < parts.size(); index++) {
      if (!footers.get(index).schema().equals(schema)) {
        Path draft = draftOf(parts.get(index), 0);
        rename(parts.get(index), draft, conf);
        rewrite(List.of(draft), schema, parts.get(index), conf);
      }
    }
  }

  /**
   * Writes what makes one file of parts with one schema, if it is laid after them all: a footer
   * that lists every row group. The parts' own footers stay between those, and nothing reads them.
   */
  public static void writeCommonFooter(List<Path> parts, Path footer, Configuration conf)
      throws IOException {
    List<Footer> footers = footersOf(parts, conf);
    List<RowGroup> groups = new ArrayList<>();
    long start = 0;
    for (Footer part : footers) {
      for (RowGroup group : part.groups()) {
        groups.add(movedBy(start, group));
      }
      start += part.length();
    }
    FileMetaData all = footers.get(0).stored();
    all.setRow_groups(groups).setNum_rows(groups.stream().mapToLong(RowGroup::getNum_rows).sum());
    try (OutputStream out = footer.getFileSystem(conf).create(footer)) {
      Footer.write(all, out);
    }
  }

  /** Turns drafts into one file. */
  static void join(List<Path> drafts, Path file, Configuration conf) throws IOException {
    if (drafts.size() == 1) {
      rename(drafts.get(0), file, conf);
    } else {
      rewrite(drafts, widest(footersOf(drafts, conf)), file, conf);
    }
  }

  static Path draftOf(Path file, int number) {
    return new Path(file.getParent(), "_draft-" + number + "-" + file.getName());
  }

  private static RowGroup movedBy(long distance, RowGroup group) {
    group.setFile_offset(group.file_offset + distance).unsetOrdinal();
    for (ColumnChunk chunk : group.columns) {
      chunk.meta_data.data_page_offset += distance;
      chunk.meta_data.dictionary_page_offset +=
          chunk.meta_data.isSetDictionary_page_offset() ? distance : 0;
      // The indexes of pages hold offsets of their own. No reader needs them.
      chunk.unsetOffset_index_offset();
      chunk.unsetOffset_index_length();
      chunk.unsetColumn_index_offset();
      chunk.unsetColumn_index_length();
    }
    return group;
  }

  private static MessageType widest(List<Footer> footers) throws IOException {
    MessageType first = footers.get(0).schema();
    if (footers.stream().allMatch(footer -> footer.schema().equals(first))) {
      return first;
    }
    List<BlockMetaData> blocks = new ArrayList<>();
    for (Footer footer : footers) {
      blocks.addAll(blocksOf(footer));
    }
    List<Type> types = new ArrayList<>();
    for (Type type : first.getFields()) {
      int field = types.size();
      boolean isSettled =
          footers.stream().allMatch(footer -> footer.schema().getType(field).equals(type));
      types.add(
          isSettled
              ? type
              : blocks.stream()
                  .map(block -> NumberRange.of(block.getColumns().get(field).getStatistics()))
                  .reduce(NumberRange.EMPTY, NumberRange::and)
                  .type(type.getName()));
    }
    return new MessageType(first.getName(), types);
  }

  /** Chunks that have their type already are copied as they are. The drafts are deleted. */
  private static void rewrite(List<Path> drafts, MessageType schema, Path file, Configuration conf)
      throws IOException {
    try (ChunkWriter out = new ChunkWriter(file, schema, conf)) {
      for (Path draft : drafts) {
        append(draft, out, conf);
        draft.getFileSystem(conf).delete(draft, false);
      }
      out.finish();
    }
  }

  private static void append(Path draft, ChunkWriter out, Configuration conf) throws IOException {
    Footer footer = Footer.read(draft, conf);
    List<BlockMetaData> blocks = blocksOf(footer);
    List<ColumnDescriptor> leaves = footer.schema().getColumns();
    try (SeekableInputStream in = HadoopInputFile.fromPath(draft, conf).newStream();
        PageSource pages = new PageSource(draft, conf)) {
      for (int index = 0; index < blocks.size(); index++) {
        RowGroup group = footer.groups().get(index);
        out.file.startBlock(group.num_rows);
        for (int field = 0; field < leaves.size(); field++) {
          ColumnDescriptor leaf = leaves.get(field);
          if (leaf.getPrimitiveType().equals(out.schema.getType(field))) {
            var chunk = blocks.get(index).getColumns().get(field);
            out.file.appendColumnChunk(leaf, in, chunk, null, null, null);
          } else {
            out.write(
                field, numbersOf(new FlatCursor(pages, field, leaf), group), (int) group.num_rows);
          }
        }
        out.file.endBlock();
      }
    }
  }

  private static Numbers numbersOf(ColumnCursor cursor, RowGroup group) throws IOException {
    Numbers all = new Numbers((int) group.num_rows);
    Numbers some = new Numbers(Batch.CAPACITY);
    cursor.start(group, 0);
    for (int done = 0; done < group.num_rows; ) {
      int count = Math.min(Batch.CAPACITY, cursor.available());
      some.clear(count);
      cursor.read(
          some,
          count,
          (row, reason) -> {
            throw new IllegalStateException(reason);
          });
      for (int row = 0; row < count; row++) {
        all.copy(done++, some, row);
      }
    }
    return all;
  }

  private static List<BlockMetaData> blocksOf(Footer footer) throws IOException {
    return new ParquetMetadataConverter().fromParquetMetadata(footer.stored()).getBlocks();
  }

  private static List<Footer> footersOf(List<Path> files, Configuration conf) throws IOException {
    List<Footer> footers = new ArrayList<>();
    for (Path file : files) {
      footers.add(Footer.read(file, conf));
    }
    return footers;
  }

  private static void rename(Path from, Path to, Configuration conf) throws IOException {
    if (!from.getFileSystem(conf).rename(from, to)) {
      throw new IOException("can't rename " + from + " to " + to);
    }
  }
}
