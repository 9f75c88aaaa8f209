package io.mrspec.launcher.benchmark;

import java.math.BigDecimal;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The kinds of seeded input that are raced on. Each writes one line at a time. */
@SuppressWarnings("ImmutableEnumChecker") // the writers hold no state
enum Data {
  PROSE((random, line) -> words(line, () -> word(zipf(random, 500_000)))),
  CAPITALS((random, line) -> words(line, () -> capitalized(word(zipf(random, 500_000)), random))),
  CHINESE((random, line) -> words(line, () -> chinese(zipf(random, 200_000)))),
  URLS((random, line) -> line.append(url(zipf(random, 1_000_000)))),
  UNIQUE((random, line) -> words(line, () -> Long.toHexString(random.nextLong() >>> 16))),
  REPEATED(
      (random, line) ->
          words(line, () -> random.nextInt(100) == 0 ? word(random.nextInt(50)) : "same")),
  READINGS((random, line) -> tenths(line.append(day(random), 0, 7).append('\t'), random)),
  TIMESTAMPS(
      (random, line) ->
          tenths(
              line.append(day(random))
                  .append('T')
                  .append(10 + random.nextInt(14))
                  .append(":30:00,"),
              random)),
  QUOTED_READINGS(
      (random, line) ->
          tenths(line.append('"').append(day(random)).append("\",\""), random).append('"')),
  STATIONS(
      (random, line) ->
          tenths(line.append(word(random.nextInt(5000))).append(" Weather Station;"), random)),
  GATEWAY(
      (random, line) ->
          line.append(random.nextLong(1L << 40, 1L << 41))
              .append('\t')
              .append(phone(random, 300_000))
              .append("\t192.0.2.")
              .append(random.nextInt(256))
              .append("\twww.")
              .append(word(random.nextInt(500)))
              .append(".example\tvideo\t")
              .append(random.nextInt(50_000))
              .append('\t')
              .append(random.nextInt(800_000))
              .append("\t200")),
  CALLS(
      (random, line) ->
          line.append(phone(random, 3_000_000))
              .append(',')
              .append(random.nextInt(50_000))
              .append(',')
              .append(random.nextInt(800_000))),
  SCORES((random, line) -> score(line.append(word(random.nextInt(50_000))), random)),
  NUMBERED((random, line) -> score(line.append(random.nextInt(1_000_000)), random)),
  URL_SCORES((random, line) -> score(line.append(url(zipf(random, 1_000_000))), random)),
  UNIQUE_SCORES((random, line) -> score(line.append(Long.toHexString(random.nextLong())), random)),
  ONE_KEY((random, line) -> score(line.append("all"), random)),
  /** 100 bytes with a key of 10, as in the TeraSort benchmark. */
  RECORDS(
      (random, line) -> {
        random.ints(10, '!', '~').forEach(line::appendCodePoint);
        line.append('\t')
            .append(Long.toHexString(random.nextLong() | Long.MIN_VALUE).repeat(6), 0, 88);
      }),
  QUOTED_SCORES(
      (random, line) ->
          line.append('"')
              .append(word(random.nextInt(50_000)))
              .append(", Ltd\",\"")
              .append(random.nextInt(1_000_000))
              .append('"'));

  private final BiConsumer<SplittableRandom, StringBuilder> writer;

  Data(BiConsumer<SplittableRandom, StringBuilder> writer) {
    this.writer = writer;
  }

  void appendLine(SplittableRandom random, StringBuilder line) {
    writer.accept(random, line);
  }

  /** Rank n has a chance in proportion to 1/n. */
  private static int zipf(SplittableRandom random, int ranks) {
    return (int) Math.exp(random.nextDouble() * Math.log(ranks));
  }

  /** Rare words are longer, as in real text. */
  static String word(int rank) {
    SplittableRandom letters = new SplittableRandom(rank);
    char[] word =
        new char[1 + (Integer.SIZE - Integer.numberOfLeadingZeros(rank)) / 3 + letters.nextInt(5)];
    for (int at = 0; at < word.length; at++) {
      word[at] = (char) ('a' + letters.nextInt(26));
    }
    return new String(word);
  }

  private static String capitalized(String word, SplittableRandom random) {
    return switch (random.nextInt(10)) {
      case 0 -> Character.toUpperCase(word.charAt(0)) + word.substring(1);
      case 1 -> word + ",";
      default -> word;
    };
  }

  private static String chinese(int rank) {
    SplittableRandom characters = new SplittableRandom(rank);
    int[] codePoints = characters.ints(1 + characters.nextInt(4), 0x4E00, 0x6000).toArray();
    return new String(codePoints, 0, codePoints.length);
  }

  private static String url(int rank) {
    return "https://www.example.org/catalogue/" + word(rank % 40) + "/" + word(rank) + ".html";
  }

  private static void words(StringBuilder line, Supplier<String> word) {
    for (int count = 0; count < 10; count++) {
      line.append(count == 0 ? "" : " ").append(word.get());
    }
  }

  private static String day(SplittableRandom random) {
    return java.time.LocalDate.ofEpochDay(random.nextInt(20_000)).toString();
  }

  private static StringBuilder tenths(StringBuilder line, SplittableRandom random) {
    return line.append(BigDecimal.valueOf(random.nextInt(-250, 400), 1));
  }

  private static long phone(SplittableRandom random, int phones) {
    return 13_000_000_000L + random.nextInt(phones) * (6_000_000_000L / phones - 1);
  }

  private static void score(StringBuilder line, SplittableRandom random) {
    line.append('\t').append(random.nextInt(-500_000, 500_000));
  }
}
