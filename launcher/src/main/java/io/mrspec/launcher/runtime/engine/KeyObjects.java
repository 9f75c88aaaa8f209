package io.mrspec.launcher.runtime.engine;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import org.apache.hadoop.io.Writable;

/**
 * Numbered keys as objects, for a comparator that would deserialize both at each comparison. An
 * object may be far larger than its bytes, so each is weighed by what making it allocates. Once
 * they outgrow their memory all are dropped, and the comparator must be given bytes, as in Hadoop.
 */
final class KeyObjects {
  /** So few are not worth weighing: Hadoop's own reducer holds about as many. */
  private static final int FEW = 4;

  private final KeyOrder order;
  private final Decoder decoder;
  private final long[] weights;
  private Writable[] objects;
  private long room;

  KeyObjects(KeyOrder order, int count) {
    this.order = order;
    decoder = order.newDecoder();
    objects = new Writable[order.deserializes() ? count : 0];
    weights = new long[objects.length];
    room = order.budget() / 2;
  }

  boolean areHeld() {
    return objects.length > 0;
  }

  /** Fills a number's object, if they are held. */
  void read(int number, byte[] bytes, int from, int to) throws IOException {
    if (objects.length > FEW) {
      long before = Allocations.ofThisThread();
      fill(number, bytes, from, to);
      // An object that is refilled may keep the buffers of its heaviest key.
      long gain = Math.max(0, Allocations.ofThisThread() - before - weights[number]);
      weights[number] += gain;
      room -= gain;
      if (room < 0) {
        objects = new Writable[0];
      }
    } else if (areHeld()) {
      fill(number, bytes, from, to);
    }
  }

  int compare(int a, int b) {
    return order.compareObjects(objects[a], objects[b]);
  }

  private void fill(int number, byte[] bytes, int from, int to) throws IOException {
    boolean isNew = objects[number] == null;
    if (isNew) {
      objects[number] = decoder.create();
    }
    decoder.read(objects[number], bytes, from, to);
    if (isNew) {
      // Some keys unfold only when they are first compared.
      compare(number, number);
    }
  }

  /** A class of its own, so that only a job that weighs keys loads the management classes. */
  private static final class Allocations {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    static long ofThisThread() {
      return THREADS.getCurrentThreadAllocatedBytes();
    }
  }
}
