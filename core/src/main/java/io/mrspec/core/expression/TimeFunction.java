package io.mrspec.core.expression;

import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_DAY;
import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_SECOND;

import io.mrspec.core.row.Column;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Functions of dates and timestamps, beside those of {@link TimePart}. */
enum TimeFunction implements Operation {
  DATE_TRUNC,
  DATE_DIFF,
  EPOCH,
  TO_TIMESTAMP,
  STRFTIME,
  STRPTIME,
  TRY_STRPTIME;

  @Override
  public List<String> signatures() {
    return switch (this) {
      case DATE_TRUNC -> List.of("text, timestamp -> timestamp");
      case DATE_DIFF -> List.of("text, timestamp, timestamp -> number");
      case EPOCH -> List.of("timestamp -> float");
      case TO_TIMESTAMP -> List.of("float -> timestamp");
      case STRFTIME -> List.of("timestamp, text -> text", "text, timestamp -> text");
      case STRPTIME, TRY_STRPTIME -> List.of("text, text -> timestamp");
    };
  }

  @Override
  public Kernel kernel(Node node) {
    Node first = node.input(0);
    return switch (this) {
      case DATE_TRUNC -> {
        LongUnaryOperator start = TimePart.unit(node.setting(0, "the unit")).truncation();
        Node time = node.input(1);
        yield node.eachPresent(row -> node.setWhole(row, start.applyAsLong(time.whole(row))));
      }
      case DATE_DIFF -> {
        TimePart unit = TimePart.unit(node.setting(0, "the unit"));
        Node from = node.input(1);
        Node to = node.input(2);
        yield node.eachPresent(
            row -> node.setWhole(row, unit.between(from.whole(row), to.whole(row))));
      }
      case EPOCH ->
          node.eachPresent(
              row -> node.floats()[row] = (double) first.whole(row) / MICROS_PER_SECOND);
      case TO_TIMESTAMP ->
          node.eachPresent(row -> node.setWhole(row, microsOf(first.floats()[row])));
      case STRFTIME -> printing(node, first.type() == Column.Type.TEXT ? 0 : 1);
      case STRPTIME, TRY_STRPTIME -> parsing(node, first);
    };
  }

  private static long microsOf(double seconds) {
    double micros = Math.rint(seconds * MICROS_PER_SECOND);
    Times.checkedDay(Math.floor(micros / MICROS_PER_DAY));
    return (long) micros;
  }

  private static Kernel printing(Node node, int formatIndex) {
    TimeFormat format = new TimeFormat(node.setting(formatIndex, "the format"));
    Node time = node.input(1 - formatIndex);
    return TextFunction.writing(node, (row, out) -> format.print(time.whole(row), out));
  }

  private Kernel parsing(Node node, Node text) {
    TimeParser parser = new TimeParser(new TimeFormat(node.setting(1, "the format")));
    return node.eachPresent(
        row -> {
          long micros = parser.parse(text.text(row));
          if (micros != TimeParser.NO_TIME) {
            node.setWhole(row, micros);
          } else if (this == TRY_STRPTIME) {
            node.values().setMissing(row);
          } else {
            throw TextValues.unreadable(text.text(row), "is no time in that format");
          }
        });
  }
}
