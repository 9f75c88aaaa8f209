package io.mrspec.launcher.job;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** A file of Hadoop's distributed cache, with the name under which tasks open it. */
public record CacheEntry(String name, Path path) {
  /** From a URI as the cache lists it, with the name as its fragment. */
  public static CacheEntry parse(String entry, Configuration conf) throws IOException {
    URI uri = URI.create(entry);
    Path named = new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
    Path path = named.getFileSystem(conf).makeQualified(named);
    return new CacheEntry(Objects.requireNonNullElse(uri.getFragment(), path.getName()), path);
  }

  /** As the cache lists it. */
  public String uri() throws IOException {
    try {
      URI uri = path.toUri();
      return new URI(uri.getScheme(), uri.getAuthority(), uri.getPath(), null, name)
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
