package io.mrspec.launcher.run.output;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/** An output folder on an object store, which is published by a {@link StoreExchange}. */
final class StoreFolder extends OutputFolder {
  private final StoreExchange exchange;
  private final OutputLock lock;

  StoreFolder(Storage storage, Path target, boolean overwrite, Consumer<String> warn)
      throws IOException, InterruptedException {
    super(storage, target, overwrite, warn);
    exchange = new StoreExchange(storage, target, beside);
    lock = OutputLock.take(storage, beside.root(), target);
  }

  @Override
  public boolean isHeld() throws IOException {
    return lock.isHeld();
  }

  @Override
  public void publish(Path result) throws IOException, InterruptedException {
    requireHeld();
    exchange.begin(result, replaceable());
    exchange.carryOut();
    tidyUp(
        () -> {
          exchange.end();
          if (isHeld()) {
            beside.clear();
          }
        });
  }

  /** One that is on its way in stays where the next run will look for it. */
  @Override
  public Optional<Path> keep(Path result) throws IOException {
    return exchange.isUnderWay() ? Optional.empty() : super.keep(result);
  }

  @Override
  void release() throws IOException {
    try (lock) {
      if (isHeld() && !exchange.isUnderWay()) {
        beside.tidy();
      }
    }
  }

  @Override
  void open(ReadFiles read) throws IOException, InterruptedException {
    requireUnread(read);
    if (isHeld()) {
      exchange.finish();
      beside.tidy();
    }
    replaceable();
  }

  @Override
  void unlock() throws IOException {
    lock.close();
  }
}
