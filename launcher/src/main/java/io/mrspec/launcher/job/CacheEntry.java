package io.mrspec.launcher.job;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * A file of Hadoop's distributed cache, with the name under which tasks open it.
 *
 * @param isAliased the user gave the name, and so may look for it in the entry's fragment
 */
public record CacheEntry(String name, Path path, boolean isAliased) {
  /** What Hadoop's generic option {@code -files} sets. */
  public static final String GENERIC_FILES = "tmpfiles";

  /** What {@code -archives} sets. */
  public static final String GENERIC_ARCHIVES = "tmparchives";

  /** What {@code -libjars} sets. */
  public static final String GENERIC_JARS = "tmpjars";

  public CacheEntry(String name, Path path) {
    this(name, path, false);
  }

  /** From a URI as the cache lists it, with the name as its fragment. */
  public static CacheEntry parse(String entry, Configuration conf) throws IOException {
    URI uri = URI.create(entry);
    Path named = new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
    Path path = named.getFileSystem(conf).makeQualified(named);
    return new CacheEntry(
        Objects.requireNonNullElse(uri.getFragment(), path.getName()),
        path,
        uri.getFragment() != null);
  }

  /** As the cache lists it. */
  public String uri() throws IOException {
    try {
      URI uri = path.toUri();
      // Many programs make a Path of the entry's text, which a needless fragment would spoil.
      String fragment = isAliased || !name.equals(path.getName()) ? name : null;
      return new URI(uri.getScheme(), uri.getAuthority(), uri.getPath(), null, fragment)
          .toString()
          .replace(",", "%2C");
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  /** Adds it to the files that a job's tasks get. */
  public void addTo(Configuration conf) throws IOException {
    String before = conf.getRaw(MRJobConfig.CACHE_FILES);
    conf.set(MRJobConfig.CACHE_FILES, before == null ? uri() : before + "," + uri());
  }
}
