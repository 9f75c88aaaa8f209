package io.mrspec.core.format;

/**
 * What a survey tells tasks about a column's cells, besides their type.
 *
 * @param habits the decimal marks, and the orders of day and month, that its sample showed
 */
public record CellStyle(Basis basis, int habits) {
  public static final CellStyle GIVEN = new CellStyle(Basis.GIVEN, 0);
  public static final CellStyle UNSEEN = new CellStyle(Basis.UNSEEN, 0);

  /** Why the column has its type. */
  public enum Basis {
    /** The user, a plugin or the format says so. */
    GIVEN,
    /** The sample shows it. A cell that the type would change is refused. */
    INFERRED,
    /** The sample had no value, so it is text. A cell that looks like anything else is refused. */
    UNSEEN
  }
}
