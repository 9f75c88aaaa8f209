package io.mrspec.launcher.run.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.launcher.run.output.Storage.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * Publishes on an object store, file by file. Nothing old is touched until the new result is whole
 * in the hidden folder, and the file {@code publishing} there says so. From then on there is no way
 * back: if this run dies, the next one finishes. {@code _SUCCESS} goes first, and comes last.
 *
 * <p>That file has a URI in each line: the new result, then the old files and folders that nothing
 * replaces, deepest first. A folder's ends in a slash.
 */
record StoreExchange(Storage storage, Path folder, Workplace work) {
  boolean isUnderWay() throws IOException {
    return storage.exists(plan());
  }

  /** Decides that a result, which has {@code _SUCCESS}, replaces these names in the folder. */
  void begin(Path result, List<Entry> old) throws IOException {
    Set<Entry> replaced = new HashSet<>();
    for (Entry entry : storage.withAllBelow(storage.entries(result))) {
      replaced.add(new Entry(placeOf(entry, result), entry.isFolder()));
    }
    List<String> lines = new ArrayList<>();
    for (Entry entry : storage.withAllBelow(old)) {
      if (!replaced.contains(entry)) {
        lines.add(entry.path().toUri() + (entry.isFolder() ? "/" : ""));
      }
    }
    lines.add(result.toUri().toString());
    Collections.reverse(lines);
    Path draft = new Path(work.temporary(), plan().getName());
    try (OutputStream out = storage.fs.create(draft)) {
      out.write(String.join("\n", lines).getBytes(UTF_8));
    }
    storage.rename(draft, plan());
  }

  /** Does what is left of an exchange, if one is under way. */
  void finish() throws IOException, InterruptedException {
    if (isUnderWay()) {
      carryOut();
      end();
    }
  }

  /** Makes the new result the folder's, unless it is already. */
  void carryOut() throws IOException, InterruptedException {
    List<String> lines;
    try (InputStream in = storage.fs.open(plan())) {
      lines = new String(in.readAllBytes(), UTF_8).lines().toList();
    }
    Path result = new Path(URI.create(lines.get(0)));
    if (storage.exists(new Path(result, OutputFolder.SUCCESS))) {
      moveIn(result, lines.subList(1, lines.size()));
    }
  }

  void end() throws IOException {
    storage.fs.delete(plan(), false);
  }

  private void moveIn(Path result, List<String> stale) throws IOException, InterruptedException {
    List<Entry> entries = storage.withAllBelow(storage.entries(result));
    List<Entry> marks = new ArrayList<>(entries.stream().filter(StoreExchange::isMark).toList());
    marks.sort(Comparator.comparing(mark -> mark.path().depth()));
    for (Entry mark : marks) {
      storage.fs.delete(placeOf(mark, result), false);
    }
    for (String line : stale) {
      deleteStale(new Path(URI.create(line.replaceFirst("/$", ""))), line.endsWith("/"));
    }
    storage.makeFolder(folder);
    for (Entry entry : entries) {
      if (entry.isFolder()) {
        storage.makeFolder(placeOf(entry, result));
      }
    }
    storage.forEach(
        entries.stream().filter(entry -> !entry.isFolder() && !isMark(entry)).toList(),
        file -> moveOver(file, result));
    Collections.reverse(marks);
    for (Entry mark : marks) {
      moveOver(mark, result);
    }
  }

  /** After a run has died, the name may be the new result's, or hold something of the user's. */
  private void deleteStale(Path path, boolean wasFolder) throws IOException {
    if (storage.isFolder(path) == wasFolder && (!wasFolder || storage.entries(path).isEmpty())) {
      storage.fs.delete(path, false);
    }
  }

  private void moveOver(Entry file, Path result) throws IOException {
    Path place = placeOf(file, result);
    storage.fs.delete(place, false);
    storage.rename(file.path(), place);
  }

  private Path placeOf(Entry entry, Path result) {
    String below = entry.path().toUri().getPath().substring(result.toUri().getPath().length() + 1);
    return Storage.child(folder, below);
  }

  private static boolean isMark(Entry entry) {
    return !entry.isFolder() && entry.name().equals(OutputFolder.SUCCESS);
  }

  private Path plan() {
    return new Path(work.root(), "publishing");
  }
}
