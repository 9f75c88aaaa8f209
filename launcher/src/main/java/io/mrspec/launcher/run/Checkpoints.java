package io.mrspec.launcher.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.InputFiles;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.run.output.RunOutput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The folders of a run's jobs. One with a checkpoint file in it outlasts a failed run. */
final class Checkpoints {
  private static final String FILE = "checkpoint.json";

  private final RunOutput output;
  private final FileSystem fs;
  private final List<Saved> earlier = new ArrayList<>();

  private record Saved(FinishedJob job, Map<String, String> hashes, long bytes) {}

  /** Without {@code resume}, whatever an earlier run left is deleted. */
  Checkpoints(RunOutput output, boolean resume) throws IOException {
    this.output = output;
    fs = output.fileSystem();
    if (!resume) {
      output.forgetJobs();
    }
    deleteUnsaved();
    for (JobFolder folder : folders()) {
      read(folder).ifPresent(earlier::add);
    }
  }

  /** Its name is new, since a dead run's tasks may still be writing to theirs. */
  JobFolder newFolder() {
    return new JobFolder(
        new Path(output.jobs(), Long.toHexString(ThreadLocalRandom.current().nextLong())));
  }

  /** Whether a run before this one has left any finished job. */
  boolean hasEarlier() {
    return !earlier.isEmpty();
  }

  boolean hasEarlier(String job) {
    return !roundsOf(job).isEmpty();
  }

  /**
   * All the rounds that the job {@linkplain #hasEarlier(String) has}. Or none: then they are
   * deleted, and {@code why} is told.
   */
  List<FinishedJob> reusable(String job, Fingerprint fingerprint, Consumer<String> why)
      throws IOException {
    List<Saved> rounds = roundsOf(job);
    Optional<String> change =
        rounds.stream()
            .flatMap(saved -> fingerprint.changeFrom(saved.hashes()).stream())
            .findFirst();
    // Only the last round still has its data.
    Saved last = rounds.get(rounds.size() - 1);
    if (change.isEmpty()
        && Math.max(1, last.job().result().round()) == rounds.size()
        && last.bytes() == dataBytes(last.job().folder())) {
      return rounds.stream().map(Saved::job).toList();
    }
    why.accept(change.orElse("the files that were kept of it are no longer whole"));
    for (Saved stale : rounds) {
      forget(stale.job().folder());
      fs.delete(stale.job().folder().root(), true);
    }
    return List.of();
  }

  void save(FinishedJob job, Fingerprint fingerprint, Secrets secrets) throws IOException {
    // A run that has taken this one for dead has also deleted some of these files.
    output.requireHeld();
    Path draft = new Path(job.folder().root(), "_" + FILE);
    try (JsonGenerator json = new JsonFactory().createGenerator((OutputStream) fs.create(draft))) {
      json.writeStartObject();
      json.writeObjectFieldStart("fingerprint");
      for (var hash : fingerprint.hashes().entrySet()) {
        json.writeStringField(hash.getKey(), hash.getValue());
      }
      json.writeEndObject();
      json.writeNumberField("bytes", dataBytes(job.folder()));
      json.writeFieldName("job");
      JobJson.write(job.result(), secrets, json);
      json.writeEndObject();
    }
    output.rename(draft, file(job.folder()));
  }

  /** Makes sure that a folder is not reused, before its files are changed or moved. */
  void forget(JobFolder folder) throws IOException {
    fs.delete(file(folder), false);
  }

  /** Deletes the records of a round that nothing will read again. */
  void deleteData(JobFolder folder) throws IOException {
    for (Path data : List.of(folder.files(), folder.records(), folder.sideFiles())) {
      fs.delete(data, true);
    }
  }

  boolean anySaved() throws IOException {
    for (JobFolder folder : folders()) {
      if (fs.exists(file(folder))) {
        return true;
      }
    }
    return false;
  }

  /** After another run has taken over, they are the jobs that it is running. */
  void deleteUnsaved() throws IOException {
    if (!output.isHeld()) {
      return;
    }
    for (JobFolder folder : folders()) {
      if (!fs.exists(file(folder))) {
        fs.delete(folder.root(), true);
      }
    }
  }

  private List<Saved> roundsOf(String job) {
    return earlier.stream()
        .filter(saved -> saved.job().result().name().equals(job))
        .sorted(Comparator.comparing(saved -> saved.job().result().round()))
        .toList();
  }

  private Optional<Saved> read(JobFolder folder) throws IOException {
    try (InputStream in = fs.open(file(folder))) {
      JsonNode saved = new ObjectMapper().readTree(in);
      Map<String, String> hashes = new HashMap<>();
      saved
          .path("fingerprint")
          .properties()
          .forEach(hash -> hashes.put(hash.getKey(), hash.getValue().asText()));
      return Optional.of(
          new Saved(
              new FinishedJob(JobJson.readReused(saved.path("job")), folder),
              hashes,
              saved.path("bytes").asLong()));
    } catch (JsonProcessingException | FileNotFoundException e) {
      // Its job only runs again. A store may go on listing a folder that was deleted.
      return Optional.empty();
    }
  }

  private long dataBytes(JobFolder folder) throws IOException {
    return InputFiles.inFolders(List.of(folder.files(), folder.records()), fs.getConf()).bytes();
  }

  private List<JobFolder> folders() throws IOException {
    return JobFolder.list(output.jobs(), fs.getConf()).stream()
        .map(status -> new JobFolder(status.getPath()))
        .toList();
  }

  private static Path file(JobFolder folder) {
    return new Path(folder.root(), FILE);
  }
}
