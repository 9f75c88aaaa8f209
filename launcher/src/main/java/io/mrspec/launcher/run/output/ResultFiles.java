package io.mrspec.launcher.run.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.run.output.Storage.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** What a folder holds, and whether a run wrote all of it. */
public final class ResultFiles {
  /** The file in which a result lists its files. */
  public static final String INDEX = "_run.json";

  /** The list's field in that file. */
  public static final String FIELD = "files";

  private static final int MAX_NAMED = 3;

  /** What belongs to the place and not to a result. It stands in no run's way, and stays. */
  private static final Set<String> FIXTURES =
      Set.of(Exchange.HIDDEN, "lost+found", ".Trash", ".snapshot", ".zfs", ".DS_Store");

  /** A task's file may have a codec's or a format's suffix, or be a {@code MapFile}'s folder. */
  private static final String USUAL_NAMES =
      "_run\\.json|_report\\.html|_rejected|(.*/)?(_SUCCESS|_metadata|_common_metadata"
          + "|(part|[^/]+-[mr])-\\p{Nd}{5,}"
          + "(\\.(gz|bz2|deflate|snappy|lz4|zst|zstd|lzo|lzo_deflate|avro|orc|parquet|csv|tsv|jsonl))*"
          + "(/(data|index|bloom))?)";

  private final Storage storage;
  private final Path folder;
  private final List<Entry> top;

  ResultFiles(Storage storage, Path folder) throws IOException {
    this.storage = storage;
    this.folder = folder;
    top = storage.entries(folder).stream().filter(each -> !FIXTURES.contains(each.name())).toList();
  }

  /** The files and folders directly in it. */
  List<Entry> top() {
    return top;
  }

  /** Every file's path below the folder. */
  public List<String> paths() throws IOException {
    int start = folder.toUri().getPath().length() + 1;
    return storage.withAllBelow(top).stream()
        .filter(entry -> !entry.isFolder())
        .map(file -> file.path().toUri().getPath().substring(start))
        .toList();
  }

  /** The paths of the files that are neither hidden nor empty. */
  public List<String> data() throws IOException {
    List<String> data = new ArrayList<>();
    for (String path : paths()) {
      boolean isHidden =
          path.startsWith("_")
              || path.startsWith(".")
              || path.contains("/_")
              || path.contains("/.");
      if (!isHidden && storage.fs.getFileStatus(Storage.child(folder, path)).getLen() > 0) {
        data.add(path);
      }
    }
    return data;
  }

  /** Why these files can't be replaced, if they can't. */
  Optional<String> objection(boolean overwrite) throws IOException {
    if (top.isEmpty()) {
      return Optional.empty();
    }
    String output = "the output " + Shown.path(folder);
    if (!storage.exists(new Path(folder, OutputFolder.SUCCESS))) {
      return Optional.of(
          output
              + " is not empty, and no job wrote it (it has "
              + named(top.stream().map(Entry::name).toList())
              + ", and no _SUCCESS), so not even --overwrite replaces it;"
              + " name a new or empty folder");
    }
    List<String> strangers = strangers();
    if (!strangers.isEmpty()) {
      return Optional.of(
          output
              + " holds "
              + Counts.of(strangers.size(), "file")
              + " that the run before did not write ("
              + named(strangers)
              + "), so not even --overwrite replaces it;"
              + " move away what is yours, or name another folder");
    }
    return overwrite
        ? Optional.empty()
        : Optional.of(
            output
                + " holds a result already; add --overwrite to replace it, or name another folder");
  }

  private List<String> strangers() throws IOException {
    Set<String> listed = listed();
    Predicate<String> written =
        listed.isEmpty() ? Pattern.compile(USUAL_NAMES).asMatchPredicate() : listed::contains;
    return paths().stream()
        .filter(path -> !written.test(path) && !written.test(checkedBy(path)))
        .toList();
  }

  /** Hadoop's local file system keeps the checksums of {@code NAME} in {@code .NAME.crc}. */
  private static String checkedBy(String path) {
    return path.replaceFirst("(^|/)\\.([^/]+)\\.crc$", "$1$2");
  }

  /** Empty if there is no list, or one that can't be parsed. */
  private Set<String> listed() throws IOException {
    Set<String> listed = new HashSet<>();
    Path index = new Path(folder, INDEX);
    if (!storage.exists(index)) {
      return listed;
    }
    try (InputStream in = storage.fs.open(index);
        JsonParser json = new JsonFactory().createParser(in)) {
      json.nextToken();
      for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
        if (json.nextToken() == JsonToken.START_ARRAY && field.equals(FIELD)) {
          while (json.nextToken() == JsonToken.VALUE_STRING) {
            listed.add(json.getText());
          }
          break;
        }
        json.skipChildren();
      }
      return listed;
    } catch (JsonProcessingException damaged) {
      return Set.of();
    }
  }

  private static String named(List<String> names) {
    return String.join(", ", names.subList(0, Math.min(MAX_NAMED, names.size())))
        + (names.size() > MAX_NAMED ? " and more" : "");
  }
}
