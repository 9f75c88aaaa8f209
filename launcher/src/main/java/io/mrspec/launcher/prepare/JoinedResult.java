package io.mrspec.launcher.prepare;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.Compression;
import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Spelling;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.plan.InputFiles;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.SideFile;
import io.mrspec.launcher.runtime.task.TextWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapred.JobConf;

/** A job's result as the one file that another job takes as a side file. */
final class JoinedResult {
  private static final Pattern TEXT_NAME = Pattern.compile("(?is).*\\.(txt|tsv|csv)");
  private static final String SEQUENCE_MAGIC = "SEQ\6";

  /** Parquet, Avro and ORC: two such files end to end are no file. */
  private static final Pattern OTHER_MAGIC =
      Pattern.compile("(?s)PAR1\\x15.*|Obj\\x01.*|ORC[\\x00-\\x08\\n\\x11].*");

  private static final int MAGIC_BYTES = 5;

  private final SideFile.Result result;
  private final JobConf writer;
  private final JobConf conf;

  private JoinedResult(SideFile.Result result, Plan plan, JobConf conf) {
    this.result = result;
    this.writer = plan.job(result.job()).conf();
    this.conf = conf;
  }

  /** All of a job's side files by name, with the results among them written to its folder. */
  static Map<String, Path> sideFilesOf(
      Plan plan, PlannedJob job, Round round, Results results, JobFolder folder, JobConf conf)
      throws IOException {
    Map<String, Path> paths = new LinkedHashMap<>();
    for (SideFile file : job.sideFiles()) {
      if (file instanceof SideFile.Stored stored) {
        paths.putIfAbsent(file.name(), stored.path());
        continue;
      }
      SideFile.Result result = (SideFile.Result) file;
      Optional<JobFolder> source =
          file.isResultOf(job.name())
              ? round.before()
              : Optional.of(results.folderOf(result.job()));
      // The round before takes the place of whatever has stood in for it.
      if (source.isPresent() && (file.isResultOf(job.name()) || !paths.containsKey(file.name()))) {
        Path joined = new Path(folder.sideFiles(), new Path(null, null, "./" + file.name()));
        joined.getFileSystem(conf).delete(joined, false);
        new JoinedResult(result, plan, conf).write(source.get(), joined);
        paths.put(file.name(), joined);
      }
    }
    return paths;
  }

  private void write(JobFolder source, Path joined) throws IOException {
    List<Path> parts = partsIn(source);
    String magic = parts.isEmpty() ? "" : magicOf(parts.get(0));
    if (magic.startsWith(SEQUENCE_MAGIC) && TEXT_NAME.matcher(result.name()).matches()) {
      writeAsText(parts, joined);
    } else if (magic.startsWith(SEQUENCE_MAGIC) && parts.size() > 1) {
      writeAsSequenceFile(parts, joined);
    } else if (OTHER_MAGIC.matcher(magic).matches() && parts.size() > 1) {
      throw refusal(
          "files that can't be joined; give it one reducer, or name one of them with 'file'");
    } else {
      writeEndToEnd(parts, joined);
    }
  }

  private void writeEndToEnd(List<Path> parts, Path joined) throws IOException {
    boolean isTable =
        PartKeys.className(writer, Role.OUTPUT_FORMAT)
            .filter(TableOutputFormat.class.getName()::equals)
            .isPresent();
    try (OutputStream out = joined.getFileSystem(conf).create(joined)) {
      for (int index = 0; index < parts.size(); index++) {
        try (InputStream in = Compression.open(parts.get(index), conf)) {
          if (isTable && index > 0) {
            TableOutputFormat.skipHeader(in, writer);
          }
          in.transferTo(out);
        }
      }
    }
  }

  /** The file that was asked for, or else the job's main files, without its named outputs. */
  private List<Path> partsIn(JobFolder source) throws IOException {
    List<FileStatus> all = JobFolder.list(source.files(), conf);
    List<String> names = all.stream().map(file -> file.getPath().getName()).toList();
    Predicate<String> isWanted = name -> JobFolder.isMainFile(name, writer);
    if (result.file().isPresent()) {
      String name = result.file().get();
      if (!names.contains(name)) {
        throw refusal("no file '" + name + "'" + Spelling.suggest(name, names));
      }
      isWanted = name::equals;
    } else if (names.stream().noneMatch(isWanted) && !writesLazily()) {
      // The output format has names of its own.
      isWanted = name -> true;
    }
    List<Path> parts = new ArrayList<>();
    for (FileStatus file : all) {
      if (isWanted.test(file.getPath().getName())) {
        parts.addAll(filesIn(file));
      }
    }
    return parts;
  }

  private List<Path> filesIn(FileStatus entry) throws IOException {
    if (entry.isFile()) {
      return List.of(entry.getPath());
    }
    List<Path> files =
        InputFiles.inFolders(List.of(entry.getPath()), conf).files().stream()
            .map(FileStatus::getPath)
            .toList();
    Path data = new Path(entry.getPath(), MapFile.DATA_FILE_NAME);
    boolean isMapFile =
        files.equals(List.of(data, new Path(entry.getPath(), MapFile.INDEX_FILE_NAME)));
    return isMapFile ? List.of(data) : files;
  }

  private boolean writesLazily() {
    return PartKeys.className(writer, Role.OUTPUT_FORMAT)
        .filter(name -> name.endsWith(".LazyOutputFormat"))
        .isPresent();
  }

  private String magicOf(Path part) throws IOException {
    try (InputStream in = part.getFileSystem(conf).open(part)) {
      return new String(in.readNBytes(MAGIC_BYTES), StandardCharsets.ISO_8859_1);
    }
  }

  private void writeAsText(List<Path> parts, Path joined) throws IOException {
    try (TextWriter out = new TextWriter(joined, writer)) {
      for (Path part : parts) {
        try (SequenceFile.Reader in = open(part)) {
          for (Object key; (key = in.next((Object) null)) != null; ) {
            out.write(key, in.getCurrentValue((Object) null));
          }
        }
      }
    }
  }

  private void writeAsSequenceFile(List<Path> parts, Path joined) throws IOException {
    try (SequenceFile.Reader first = open(parts.get(0));
        SequenceFile.Writer out =
            SequenceFile.createWriter(
                writer,
                SequenceFile.Writer.file(joined),
                SequenceFile.Writer.keyClass(first.getKeyClass()),
                SequenceFile.Writer.valueClass(first.getValueClass()),
                SequenceFile.Writer.metadata(first.getMetadata()),
                SequenceFile.Writer.compression(
                    first.getCompressionType(), first.getCompressionCodec()))) {
      DataOutputBuffer key = new DataOutputBuffer();
      for (Path part : parts) {
        try (SequenceFile.Reader in = open(part)) {
          SequenceFile.ValueBytes value = in.createValueBytes();
          while (in.nextRaw(key.reset(), value) >= 0) {
            out.appendRaw(key.getData(), 0, key.getLength(), value);
          }
        }
      }
    }
  }

  private SequenceFile.Reader open(Path part) throws IOException {
    return new SequenceFile.Reader(writer, SequenceFile.Reader.file(part));
  }

  private BadInputException refusal(String what) {
    return new BadInputException(result.at() + ": job '" + result.job() + "' wrote " + what);
  }
}
