package io.mrspec.core.format;

/** What stands before a number's fraction. The other mark then groups thousands. */
enum DecimalMark {
  POINT,
  COMMA,
  /** Not given: each number must show which it is. */
  EITHER
}
