package io.mrspec.launcher.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * Turns a user's calls of {@code System.exit} into failures of the task. On a cluster such a call
 * ends one container; in a local run it would end the launcher, perhaps with status 0.
 *
 * <p>Only a class file's constant pool changes: two entries that name this class are appended, and
 * the entry for the method is pointed at them.
 */
public final class ExitCalls {
  private static final int COUNT_OFFSET = 8;
  private static final int MAX_ENTRIES = 0xFFFF;
  private static final byte UTF8 = 1;
  private static final byte LONG = 5;
  private static final byte DOUBLE = 6;
  private static final byte CLASS = 7;
  private static final byte METHOD = 10;

  /** The length of an entry after its tag, by tag; text adds its own length. */
  private static final int[] ENTRY_BYTES = {
    0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private final ByteBuffer file;

  /** Where each entry starts, by its number. Entry 0 stands for the pool's end. */
  private final int[] starts;

  private ExitCalls(byte[] classFile) {
    file = ByteBuffer.wrap(classFile);
    starts = new int[file.getChar(COUNT_OFFSET)];
    int at = COUNT_OFFSET + 2;
    for (int entry = 1; entry < starts.length; entry++) {
      starts[entry] = at;
      byte tag = file.get(at);
      at += 1 + ENTRY_BYTES[tag] + (tag == UTF8 ? file.getChar(at + 1) : 0);
      entry += tag == LONG || tag == DOUBLE ? 1 : 0;
    }
    starts[0] = at;
  }

  /** What the user's code calls in place of {@code System.exit}. */
  @SuppressWarnings("DoNotCallSuggester") // rewritten classes call it
  public static void exit(int status) {
    throw new Exit(status);
  }

  /** The class file with its calls redirected, if it has any. */
  static Optional<byte[]> redirect(byte[] classFile) {
    try {
      return new ExitCalls(classFile).redirected();
    } catch (IndexOutOfBoundsException e) {
      // Java itself will say what is wrong with the file.
      return Optional.empty();
    }
  }

  private Optional<byte[]> redirected() {
    for (int entry = 1; entry < starts.length && starts.length + 2 <= MAX_ENTRIES; entry++) {
      int at = starts[entry];
      if (at > 0
          && file.get(at) == METHOD
          && isNamed(at + 3, "exit")
          && isNamed(at + 1, "java/lang/System")) {
        return Optional.of(withOwnClassAt(at + 1));
      }
    }
    return Optional.empty();
  }

  /** Whether the class or member whose number lies at an offset has this name. */
  private boolean isNamed(int offset, String name) {
    int text = starts[file.getChar(starts[file.getChar(offset)] + 1)];
    return file.getChar(text + 1) == name.length()
        && new String(file.array(), text + 3, name.length(), UTF_8).equals(name);
  }

  private byte[] withOwnClassAt(int offset) {
    byte[] name = ExitCalls.class.getName().replace('.', '/').getBytes(UTF_8);
    char nameEntry = (char) starts.length;
    return ByteBuffer.allocate(file.limit() + 3 + name.length + 3)
        .put(file.array(), 0, starts[0])
        .put(UTF8)
        .putChar((char) name.length)
        .put(name)
        .put(CLASS)
        .putChar(nameEntry)
        .put(file.array(), starts[0], file.limit() - starts[0])
        .putChar(COUNT_OFFSET, (char) (nameEntry + 2))
        .putChar(offset, (char) (nameEntry + 1))
        .array();
  }

  /** An error, so that a {@code catch (Exception e)} lets it pass. */
  private static final class Exit extends Error {
    Exit(int status) {
      super("it called System.exit(" + status + ")");
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // this class's name would tell the user nothing
    public String toString() {
      return String.valueOf(getMessage());
    }
  }
}
