package io.mrspec.launcher.cli.report;

import java.time.temporal.ChronoUnit;
import java.util.Optional;
import me.tongfei.progressbar.DefaultProgressBarRenderer;
import me.tongfei.progressbar.ProgressBarStyle;
import me.tongfei.progressbar.ProgressState;

/** The library's bar, followed by our figures: its own follow the locale, and know no phases. */
final class BarRenderer extends DefaultProgressBarRenderer {
  private static final String LONGEST_FIGURES = " reduce, 999 MB/s, 59 min 59 s left";
  private static final String OWN_FIGURES = "  (0:00:00) ";
  private static final int MIN_BAR_COLUMNS = 16;

  BarRenderer() {
    super(
        ProgressBarStyle.ASCII,
        "",
        1,
        false,
        null,
        ChronoUnit.SECONDS,
        false,
        state -> Optional.empty());
  }

  @Override
  public String render(ProgressState state, int columns) {
    String figures = state.getExtraMessage();
    int barColumns =
        Math.max(
            columns - LONGEST_FIGURES.length(), state.getTaskName().length() + MIN_BAR_COLUMNS);
    String line = super.render(state, barColumns + OWN_FIGURES.length() + figures.length());
    return line.substring(0, line.indexOf(']', state.getTaskName().length()) + 1) + " " + figures;
  }

  @Override
  protected String ratio(ProgressState state) {
    return "";
  }
}
