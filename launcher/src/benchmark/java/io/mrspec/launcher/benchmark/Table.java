package io.mrspec.launcher.benchmark;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.LongFunction;

/** The seeded tables that table jobs are raced on. */
enum Table {
  TRIPS("csv"),
  TRIPS_AS_JSON("jsonl"),
  TRIPS_AS_PARQUET("parquet"),
  DRIVERS("csv"),
  /** One for every third trip. */
  RECEIPTS("csv"),
  REQUESTS("log");

  private static final int DRIVER_COUNT = 150_000;
  private static final int CITY_COUNT = 700;
  private static final LocalDateTime FIRST_TIME = LocalDateTime.of(2024, 1, 1, 0, 0);
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
  private static final DateTimeFormatter LOG_TIME =
      DateTimeFormatter.ofPattern("dd/MMM/uuuu:HH:mm:ss", Locale.US);
  private static final List<String> PAYMENTS = List.of("card", "cash", "voucher", "account");
  private static final List<String> REMARKS =
      List.of("", "on time", "\"late, by the bridge\"", "two bags", "driver was late", "no change");

  private final String suffix;

  Table(String suffix) {
    this.suffix = suffix;
  }

  /** A folder with this table, written unless it is there already. */
  File folder(Race race) throws IOException, InterruptedException {
    File folder = new File(race.folder, this + "-" + race.megabytes);
    if (folder.exists()) {
      return folder;
    }
    File draft = new File(race.folder, this + "-draft");
    Files.createDirectories(draft.toPath());
    File file = new File(draft, "table." + suffix);
    if (this == TRIPS_AS_PARQUET) {
      Timed.run(
          PeerRace.peers(race, "duckdb", "to-parquet", file, List.of(TRIPS.folder(race))),
          "",
          race.log);
    } else {
      write(file, race.megabytes * 1_000_000);
    }
    Storage.sync(file);
    Files.move(draft.toPath(), folder.toPath());
    return folder;
  }

  private void write(File file, long bytes) throws IOException {
    long trips = bytes / 76;
    SplittableRandom random = new SplittableRandom(name().hashCode());
    try (Writer out = Files.newBufferedWriter(file.toPath())) {
      switch (this) {
        case TRIPS ->
            write(
                out,
                "trip,city,driver,started,km,fare,tip,payment,remark\n",
                trips,
                row -> trip(row, random));
        case DRIVERS ->
            write(out, "driver,name\n", DRIVER_COUNT, row -> row + "," + Data.word((int) row));
        case RECEIPTS ->
            write(
                out, "trip,card\n", trips / 3, row -> 3 * row + ",card-" + random.nextInt(1 << 24));
        case REQUESTS -> write(out, "", bytes / 135, row -> request(row, random));
        default -> write(out, "", bytes / 125, row -> tripAsJson(row, random));
      }
    }
  }

  private static void write(Writer out, String header, long rows, LongFunction<String> line)
      throws IOException {
    out.write(header);
    for (long row = 0; row < rows; row++) {
      out.append(line.apply(row)).append('\n');
    }
  }

  private static String trip(long row, SplittableRandom random) {
    return String.join(
        ",",
        Long.toString(row),
        city(random),
        Integer.toString(random.nextInt(DRIVER_COUNT)),
        started(random),
        decimal(400, 1, random),
        decimal(20_000, 2, random),
        decimal(900, 2, random),
        any(PAYMENTS, random),
        any(REMARKS, random));
  }

  private static String tripAsJson(long row, SplittableRandom random) {
    return "{\"trip\": "
        + row
        + ", \"started\": \""
        + started(random)
        + "\", \"city\": \""
        + city(random)
        + "\", \"stops\": ["
        + random.nextInt(90)
        + ", 7], \"fare\": "
        + decimal(20_000, 2, random)
        + ", \"payment\": \""
        + any(PAYMENTS, random)
        + "\"}";
  }

  private static String request(long row, SplittableRandom random) {
    return "198.51.100."
        + random.nextInt(256)
        + " - - ["
        + FIRST_TIME.plusSeconds(row / 20).format(LOG_TIME)
        + " +0100] \""
        + (random.nextInt(8) == 0 ? "POST" : "GET")
        + " /cities/"
        + city(random)
        + "/"
        + any(PAYMENTS, random)
        + " HTTP/2.0\" 200 "
        + random.nextInt(50_000)
        + " \"https://www.example.org/\" \"Rides/4.1\"";
  }

  private static String city(SplittableRandom random) {
    return Data.word(1000 + random.nextInt(CITY_COUNT));
  }

  private static String started(SplittableRandom random) {
    return FIRST_TIME.plusSeconds(random.nextInt(60_000_000)).format(TIME);
  }

  private static String decimal(int bound, int scale, SplittableRandom random) {
    return BigDecimal.valueOf(random.nextInt(bound), scale).toString();
  }

  private static String any(List<String> texts, SplittableRandom random) {
    return texts.get(random.nextInt(texts.size()));
  }
}
