package io.mrspec.core.format;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.util.List;

/** The text of a field in each line: one cell, or several that are joined by spaces. */
final class JoinedCells {
  private final Place[] places;
  private final boolean dropsZeroFractions;
  private final Bytes part = new Bytes();
  private final Bytes joined = new Bytes();

  JoinedCells(List<Place> places, boolean dropsZeroFractions) {
    this.places = places.toArray(Place[]::new);
    this.dropsZeroFractions = dropsZeroFractions;
  }

  /** Finds the texts of a stretch, unless they have to be joined. */
  void findAll(RawRows rows, int[] from, int[] to) {
    if (places.length > 1) {
      rows.leaveAll();
    }
    rows.texts(places[0], from, to);
  }

  /** The next call reuses the result. */
  Bytes read(Line line) {
    if (places.length == 1) {
      return places[0].cell(line);
    }
    for (Place place : places) {
      if (place.cell(line).length() == 0) {
        throw place.refusal(place.cell(line), "is empty");
      }
    }
    return join(line, joined);
  }

  /** The text of a line that may lack the cells. */
  Bytes join(Line line, Bytes into) {
    into.clear();
    for (Place place : places) {
      // Not the place's own view, which may hold the cell that is being read.
      Bytes cell = place.isIn(line) ? line.cell(place.indexIn(line), part) : part.clear();
      int end = dropsZeroFractions ? Cells.endWithoutZeroFraction(cell) : cell.to();
      into.append(cell.array(), cell.from(), end).append(' ');
    }
    into.reserve(Cells.PADDING);
    into.setLength(into.length() - 1);
    return into;
  }

  boolean startLikeNumber(Line line) {
    return List.of(places).stream().anyMatch(place -> place.startsLikeNumber(line));
  }

  BadRowException refusal(Bytes text, String problem) {
    return places[0].refusal(text, problem);
  }

  BadRowException refusal(Bytes text, BadRowException problem) {
    return places[0].refusal(text, problem);
  }
}
