package io.mrspec.jobs.flow;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Tuple;

/** Minus a total and then its phone, so that the largest sorts first. It prints as the phone. */
public final class RankedPhone extends Tuple {
  @Override
  public void print(Bytes line) {
    printFrom(1, line);
  }
}
