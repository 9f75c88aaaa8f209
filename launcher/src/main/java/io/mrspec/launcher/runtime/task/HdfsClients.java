package io.mrspec.launcher.runtime.task;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The HDFS clients of user code that runs in the launcher's process. Such code may close its file
 * system, as it could in a container, so each request gets an object of its own. Behind those are
 * one client for each name node and user, which are closed with this object.
 */
public final class HdfsClients implements Closeable {
  private static final String IMPLEMENTATION = "fs.hdfs.impl";
  private static final String TOKEN = "mrspec.hdfs-clients";
  private static final Map<String, HdfsClients> OPEN = new ConcurrentHashMap<>();
  private static final AtomicLong TOKENS = new AtomicLong();

  private final String token = Long.toString(TOKENS.incrementAndGet());
  private final Map<List<Object>, Closeable> clients = new ConcurrentHashMap<>();

  private HdfsClients() {}

  /** Serves whoever asks for HDFS with this configuration, or with a later copy of it. */
  public static HdfsClients lendTo(Configuration conf) {
    HdfsClients lender = new HdfsClients();
    OPEN.put(lender.token, lender);
    if (conf.get(IMPLEMENTATION) == null) {
      // By name, so that a run without HDFS loads none of it.
      conf.set(IMPLEMENTATION, HdfsClients.class.getName() + "$Borrower");
      conf.setBoolean(IMPLEMENTATION + ".disable.cache", true);
    }
    conf.set(TOKEN, lender.token);
    return lender;
  }

  @Override
  public void close() {
    OPEN.remove(token);
    clients.values().forEach(IOUtils::closeStream);
  }

  /** A subclass and no wrapper, since programs cast to Hadoop's class. */
  public static final class Borrower extends DistributedFileSystem {
    private boolean hasBorrowed;

    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
      super.initialize(name, conf);
      HdfsClients lender = OPEN.get(conf.get(TOKEN, ""));
      if (lender == null) {
        return;
      }
      hasBorrowed = true;
      DFSClient own = getClient();
      Closeable earlier =
          lender.clients.putIfAbsent(List.of(getUri(), UserGroupInformation.getCurrentUser()), own);
      if (earlier != null) {
        own.close();
        try {
          FieldUtils.writeField(this, "dfs", earlier, true);
        } catch (IllegalAccessException e) {
          throw new IOException(e);
        }
      }
    }

    @Override
    public void close() throws IOException {
      if (hasBorrowed) {
        processDeleteOnExit();
      } else {
        super.close();
      }
    }
  }
}
