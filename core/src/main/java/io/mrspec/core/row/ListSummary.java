package io.mrspec.core.row;

import io.mrspec.core.internal.batch.ValueList;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import java.io.IOException;

/** Works out one value from all the {@link ValueList}s of a group, in bounded memory. */
interface ListSummary extends ValueList.Taker {
  /** Sets a row of the result, which is missing until then, and is ready for the next group. */
  void finish(Vector result, int row) throws IOException;

  /** In a map task: appends a list that gives the same result as this one. */
  default void shorten(Bytes list, Bytes out) throws IOException {
    out.append(list);
  }
}
