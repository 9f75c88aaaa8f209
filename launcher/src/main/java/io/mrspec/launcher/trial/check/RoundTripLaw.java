package io.mrspec.launcher.trial.check;

import io.mrspec.core.text.Counts;
import io.mrspec.launcher.trial.sample.Contents;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;

/**
 * Writes what was read, and compares the bytes. Where those differ, the objects' fields decide,
 * since a set may be written in any order.
 */
final class RoundTripLaw implements Law {
  private static final String SAME_ORDER =
      "Read the same fields as write writes, in the same order and with matching methods.";

  @Override
  public String name() {
    return "round-trip";
  }

  @Override
  public String rule() {
    return "readFields restores what write wrote, also into an object that held another record.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    return CustomItems.firstBreach(
        trial,
        (item, before, culprit, sandbox) -> {
          Writable fresh = item.blank(sandbox);
          Writable used = item.blank(sandbox);
          try {
            Optional<Breach> breach = intoFresh(item, fresh, culprit, sandbox);
            return breach.isPresent()
                ? breach
                : intoUsed(item, before, fresh, used, culprit, sandbox);
          } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return Breach.error(
                culprit,
                "can't read back what it wrote",
                List.of(
                    "it wrote " + shown(item) + " in " + Counts.of(item.array().length, "byte"),
                    TaskFailure.of(e, "readFields, or the write after it,", "").explanation()),
                SAME_ORDER + " A new object must have made the fields that readFields fills.");
          }
        });
  }

  private static Optional<Breach> intoFresh(
      Item item, Writable fresh, Culprit culprit, Sandbox sandbox) throws IOException {
    byte[] again = bytesOf(Item.read(item.array(), fresh));
    if (Arrays.equals(again, item.array()) || !Arrays.equals(again, bytesOf(fresh))) {
      return Optional.empty();
    }
    String read = meaning(item.array(), item, sandbox);
    boolean isChanged =
        areShuffled(again, item.array())
            ? readDifferently(item.array(), again, item, sandbox)
            : read.isEmpty() || !read.equals(item.contents());
    return isChanged
        ? Breach.error(
            culprit,
            "has a readFields that does not match its write",
            List.of("write was given   " + shown(item), "readFields made   " + shown(fresh)),
            SAME_ORDER)
        : Optional.empty();
  }

  private static Optional<Breach> intoUsed(
      Item item, Item before, Writable fresh, Writable used, Culprit culprit, Sandbox sandbox)
      throws IOException {
    byte[] expected = bytesOf(fresh);
    String held = Contents.of(fresh);
    Item.read(before.array(), used);
    if (!Arrays.equals(expected, bytesOf(fresh)) && Arrays.equals(bytesOf(used), bytesOf(fresh))) {
      return Breach.error(
          culprit,
          "shares its fields between objects",
          List.of(
              "one object read " + Evidence.of(item) + ", and a second " + Evidence.of(before),
              "the first now holds " + Evidence.quoted(Item.textOf(fresh))),
          "Hadoop compares and reduces with several objects at once: the fields must not be static.");
    }
    byte[] again = bytesOf(Item.read(item.array(), used));
    if (Arrays.equals(again, expected)
        || held.equals(Contents.of(used))
        || !readDifferently(expected, again, item, sandbox)) {
      return Optional.empty();
    }
    return Breach.error(
        culprit,
        "has a readFields that keeps part of the record before",
        List.of(
            "an object read " + shown(before),
            "and then       " + shown(item),
            "and now holds  " + shown(used)),
        "Hadoop refills one object for every record: in readFields, clear each collection and set every field.");
  }

  /**
   * A class whose objects differ even after reading the same bytes can't be told apart this way.
   */
  private static boolean readDifferently(byte[] one, byte[] other, Item item, Sandbox sandbox)
      throws IOException {
    String first = meaning(one, item, sandbox);
    return !first.equals(meaning(other, item, sandbox))
        && first.equals(meaning(one, item, sandbox));
  }

  private static String meaning(byte[] bytes, Item item, Sandbox sandbox) throws IOException {
    return Contents.of(Item.read(bytes, item.blank(sandbox)));
  }

  private static boolean areShuffled(byte[] one, byte[] other) {
    byte[] first = one.clone();
    byte[] second = other.clone();
    Arrays.sort(first);
    Arrays.sort(second);
    return Arrays.equals(first, second);
  }

  private static byte[] bytesOf(Writable item) throws IOException {
    return Item.serialize(item, new DataOutputBuffer());
  }

  private static String shown(Item item) {
    return Evidence.plain(item.contents().isEmpty() ? item.text() : item.contents());
  }

  private static String shown(Writable item) {
    String contents = Contents.of(item);
    return Evidence.plain(contents.isEmpty() ? Item.textOf(item) : contents);
  }
}
