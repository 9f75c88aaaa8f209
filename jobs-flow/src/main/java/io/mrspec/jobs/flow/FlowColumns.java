package io.mrspec.jobs.flow;

import static io.mrspec.jobs.flow.FlowMapper.DOWN;
import static io.mrspec.jobs.flow.FlowMapper.TOTAL;
import static io.mrspec.jobs.flow.FlowMapper.UP;

import io.mrspec.core.format.FileColumns;
import io.mrspec.core.format.Line;
import io.mrspec.core.format.LineRule;
import io.mrspec.core.row.BadRowException;
import java.util.List;
import java.util.Locale;

/** Finds the columns that neither the user nor a header has named, from the shape of a file. */
final class FlowColumns {
  static final String CHOOSE = "name the columns with -p phone= -p up= -p down=";
  static final String ONLY_THE_TOTAL =
      "phone, up and down may be followed only by their total; if the columns are others, "
          + CHOOSE;

  private static final int NEEDED = 3;
  private static final List<String> WORDS_FOR_UP = List.of("up", "sent", "send", "tx", "上");
  private static final List<String> WORDS_FOR_DOWN = List.of("down", "receiv", "recv", "rx", "下");

  private FlowColumns() {}

  static void guess(FileColumns file) {
    List<String> lacking = file.lacking();
    if (lacking.isEmpty()) {
      return;
    }
    if (file.count() < NEEDED) {
      throw file.refusal("a record needs three cells: phone, up and down", lacking);
    }
    if (file.count() > NEEDED && file.hasHeader()) {
      throw file.refusal("no header cell is named " + String.join(" or ", lacking), lacking);
    }
    if (file.count() >= GatewayLog.FEWEST_CELLS) {
      GatewayLog.place(file);
    } else {
      placeInOrder(file, lacking);
    }
  }

  /** Phone, up and down, and perhaps their total. */
  private static void placeInOrder(FileColumns file, List<String> guessed) {
    file.placeInOrder();
    if ((guessed.contains(UP.name()) && suggests(file.headerOver(UP), WORDS_FOR_DOWN))
        || (guessed.contains(DOWN.name()) && suggests(file.headerOver(DOWN), WORDS_FOR_UP))) {
      throw file.refusal(
          "the header suggests another order than phone, up, down", List.of("up", "down"));
    }
    if (!file.hasHeader()) {
      file.allowRaggedLines();
    }
    file.place(TOTAL, NEEDED + 1);
    file.judgeOddLines(FlowColumns::requireNoMore);
  }

  private static LineRule.Verdict requireNoMore(Line line) {
    if (line.size() > NEEDED + 1) {
      throw new BadRowException(ONLY_THE_TOTAL);
    }
    return LineRule.Verdict.READ;
  }

  private static boolean suggests(String header, List<String> words) {
    String name = header.toLowerCase(Locale.ROOT);
    return words.stream().anyMatch(word -> name.startsWith(word) || name.endsWith(word));
  }
}
