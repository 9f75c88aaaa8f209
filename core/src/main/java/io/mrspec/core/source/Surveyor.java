package io.mrspec.core.source;

import io.mrspec.core.format.CellStyle;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.format.Names;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.row.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** Makes one list of columns from a sample, the folders and the option {@code types}. */
final class Surveyor {
  /** So many files are tried for their columns where the job skips them all. */
  private static final int MOST_TRIED = 8;

  private final Folders folders;
  private final InputOptions options;
  private final Configuration conf;
  private final Predicate<String> isNamed;

  /** By their folded names, the columns to which the user gave types. */
  private final Map<String, Column> given = new LinkedHashMap<>();

  private final List<Column> columns = new ArrayList<>();
  private final Map<String, CellStyle> styles = new HashMap<>();

  Surveyor(Folders folders, InputOptions options, Configuration conf, Predicate<String> isNamed) {
    this.folders = folders;
    this.options = options;
    this.conf = conf;
    options
        .givenTypes()
        .forEach((name, type) -> given.put(Names.fold(name), Column.of(name, type).asRead()));
    this.isNamed =
        word -> isNamed.test(word) || (!given.isEmpty() && given.containsKey(Names.fold(word)));
  }

  Survey survey(List<FileStatus> files) throws IOException {
    InputSample sample = InputSample.of(files, options, conf, isNamed);
    if (sample.found.all().isEmpty() || files.isEmpty()) {
      sample = ofSkipped(sample);
    }
    Set<String> taken = new HashSet<>(Names.folded(folders.columns()));
    for (FoundColumns.Found found : sample.found.all()) {
      if (taken.add(Names.fold(found.name))) {
        add(found);
      } else {
        folders.requireInAll(found.name, files);
      }
    }
    for (String name : sample.found.all().isEmpty() ? options.givenNames() : List.<String>of()) {
      if (taken.add(Names.fold(name))) {
        addUnseen(name);
      }
    }
    Folders all = folders.withAbove(name -> isNamed.test(name) && taken.add(Names.fold(name)));
    for (Map.Entry<String, Column> each : given.entrySet()) {
      if (taken.add(each.getKey())) {
        requireMayLack(each.getValue(), sample);
        columns.add(each.getValue());
      }
    }
    Names.requireFew(taken.size(), "in the input's files");
    return new Survey(options, columns, styles, all, needsOf(files, sample));
  }

  /** A column that {@code header} names, of files that are empty. */
  private void addUnseen(String name) {
    Column typed = given.get(Names.fold(name));
    if (typed == null && isNamed.test(name)) {
      columns.add(Column.untyped(name));
      styles.put(name, CellStyle.UNSEEN);
    } else {
      columns.add(typed == null ? Column.text(name) : typed.named(name));
    }
  }

  private void add(FoundColumns.Found found) {
    Column typed = given.get(Names.fold(found.name));
    Column column = found.column();
    CellStyle style = found.style();
    if (typed != null) {
      column = typed.type() == column.type() ? column : typed.named(found.name);
      style = new CellStyle(CellStyle.Basis.GIVEN, style.habits());
    } else if (found.isUnseen() && isNamed.test(found.name)) {
      column = Column.untyped(found.name);
      style = CellStyle.UNSEEN;
    }
    columns.add(column);
    styles.put(column.name(), style);
  }

  /** The job needs its columns though it reads nothing. A file that it skips must not fail it. */
  private InputSample ofSkipped(InputSample empty) throws IOException {
    List<FileStatus> all = folders.files();
    for (int tried = 1;
        tried <= Math.min(all.size(), MOST_TRIED) && !folders.columns().isEmpty();
        tried++) {
      try {
        InputSample sample =
            InputSample.of(List.of(all.get(all.size() - tried)), options, conf, isNamed);
        if (sample.found.recordCount() > 0 || sample.found.areDeclared()) {
          return sample;
        }
      } catch (BadInputException e) {
        // Another may do.
      }
    }
    return empty;
  }

  /** JSON may have a field that the sample lacks, and so may a file that was not sampled. */
  private void requireMayLack(Column column, InputSample sample) throws BadInputException {
    if (!sample.kinds.contains(Formats.Kind.JSON)
        && !sample.found.all().isEmpty()
        && (sample.hasAllFiles() || options.pattern().isPresent())) {
      throw new BadInputException(
          "option 'types' names "
              + Names.listed(List.of(column.name()))
              + ", but the columns are "
              + Names.listed(columns.stream().map(Column::name).toList()));
    }
  }

  private Survey.Needs needsOf(List<FileStatus> files, InputSample sample)
      throws BadInputException {
    Formats formats = new Formats(options, isNamed);
    Set<Formats.Kind> kinds = EnumSet.copyOf(sample.kinds);
    files.forEach(file -> kinds.add(formats.kindByName(file.getPath().getName())));
    List<Class<?>> libraries = new ArrayList<>();
    for (Formats.Kind kind : kinds) {
      libraries.addAll(formats.of(kind).libraries());
    }
    boolean isPlainText =
        !kinds.contains(Formats.Kind.PARQUET)
            && files.stream().noneMatch(file -> new TextFile(file.getPath(), conf).isCompressed());
    return new Survey.Needs(libraries, isPlainText);
  }
}
