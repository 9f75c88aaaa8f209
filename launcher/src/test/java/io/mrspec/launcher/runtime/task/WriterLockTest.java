package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class WriterLockTest {
  private static final int WRITES = 20_000;

  private long count;

  @Test
  void threadsThatJoinTheOwnerWhileItWritesLoseNothing() throws Exception {
    for (int round = 0; round < 40; round++) {
      count = 0;
      WriterLock lock = new WriterLock();
      List<Thread> others = List.of(new Thread(() -> write(lock)), new Thread(() -> write(lock)));
      others.forEach(Thread::start);
      long own = 0;
      for (Thread other : others) {
        for (; other.isAlive(); own += WRITES) {
          write(lock);
        }
      }
      assertThat(count).isEqualTo(own + 2 * WRITES);
    }
  }

  private void write(WriterLock lock) {
    for (int done = 0; done < WRITES; done++) {
      boolean isShared = lock.enter();
      count++;
      lock.leave(isShared);
    }
  }
}
