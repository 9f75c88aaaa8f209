package io.mrspec.core.table;

/** What stands before a number's fraction. The other mark then groups thousands. */
public enum DecimalMark {
  POINT,
  COMMA,
  /** Not given: each number must show which it is. */
  EITHER
}
