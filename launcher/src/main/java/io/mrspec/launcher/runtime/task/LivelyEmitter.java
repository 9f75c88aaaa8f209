package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.input.SumBatch;
import java.io.IOException;

/** Takes each write of a block mapper for a sign of life, as Hadoop does a plain mapper's. */
record LivelyEmitter(Emitter<Object, Object> out, ContextWrites life)
    implements Emitter<Object, Object> {
  @Override
  public void write(Object key, Object value) throws IOException, InterruptedException {
    out.write(key, value);
    life.showLife();
  }

  @Override
  public void add(byte[] key, int from, int to, long first, long second)
      throws IOException, InterruptedException {
    out.add(key, from, to, first, second);
    life.showLife();
  }

  @Override
  public void addAll(byte[] keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    out.addAll(keys, batch, start, end);
    life.showLife();
  }

  @Override
  public void addAll(NumberedKeys keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    out.addAll(keys, batch, start, end);
    life.showLife();
  }
}
