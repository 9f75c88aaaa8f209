package io.mrspec.launcher.cli.report;

/** How far a running job is, and its pace in the present phase. Times are in nanoseconds. */
final class JobProgress {
  private static final double NANOS_PER_SECOND = 1e9;

  /** The share of the whole that the map phase is taken for, if there is a reduce phase. */
  private static final double MAP_SHARE = 0.7;

  private final String label;
  private final double mapShare;
  private final long inputBytes;
  private final long startedAt;
  private long phaseStartedAt;
  private double fractionAtPhaseStart;
  private long now;
  private boolean reducing;
  private double fraction;
  private int percent;

  JobProgress(String label, long inputBytes, boolean mapsOnly, long startedAt) {
    mapShare = mapsOnly ? 1 : MAP_SHARE;
    this.label = label;
    this.inputBytes = inputBytes;
    this.startedAt = startedAt;
    phaseStartedAt = startedAt;
    now = startedAt;
  }

  void update(float map, float reduce, long time) {
    now = time;
    // Hadoop gives a map-only job a reduce phase that is either not begun or done.
    if (!reducing && map >= 1 && reduce > 0 && reduce < 1) {
      reducing = true;
      phaseStartedAt = time;
      fractionAtPhaseStart = reduce;
    }
    float reported = reducing ? reduce : map;
    fraction = reported > 0 ? Math.min(reported, 1) : 0;
    // Hadoop's own figures fall when a task starts, or is tried again.
    percent =
        Math.max(
            percent,
            (int) (100 * (reducing ? mapShare + (1 - mapShare) * fraction : mapShare * fraction)));
  }

  /** Goes on from where an earlier submission of the job had come. */
  void follow(JobProgress earlier) {
    percent = earlier.percent;
  }

  String label() {
    return label;
  }

  long age() {
    return now - startedAt;
  }

  String phase() {
    return reducing ? "reduce" : "map";
  }

  /** Of the whole job. It never falls. */
  int percent() {
    return percent;
  }

  /** The rate, in bytes of the job's input, and the time that the phase has left at that rate. */
  String pace() {
    double perSecond =
        (fraction - fractionAtPhaseStart) * NANOS_PER_SECOND / Math.max(1, now - phaseStartedAt);
    if (perSecond <= 0) {
      return "starting";
    }
    String rate = inputBytes > 0 ? Figures.bytes(inputBytes * perSecond) + "/s, " : "";
    long secondsLeft = (long) Math.ceil((1 - fraction) / perSecond);
    return rate + (fraction < 1 ? Figures.duration(secondsLeft) + " left" : "finishing");
  }
}
