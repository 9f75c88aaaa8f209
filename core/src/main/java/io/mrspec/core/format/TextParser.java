package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;

/** Texts, which stay where they lie in the block. */
final class TextParser extends CellParser {
  private final Bytes cell = new Bytes(0);

  TextParser(Column column, CellStyle.Basis basis, InputOptions options) {
    super(column, basis, options);
  }

  @Override
  void readAll(CellRun cells, Vector into) {
    Texts texts = (Texts) into;
    System.arraycopy(cells.from, 0, texts.from, 0, cells.size);
    System.arraycopy(cells.to, 0, texts.to, 0, cells.size);
    texts.lieIn(cells.bytes);
    for (int row = 0; basis == CellStyle.Basis.UNSEEN && row < cells.size; row++) {
      if (!texts.isMissing(row) && typeOf(texts.get(row, cell)) != Column.Type.TEXT) {
        cells.refused.accept(row);
      }
    }
  }

  @Override
  boolean tryRead(Bytes text, Vector into, int row) {
    Column.Type type = basis == CellStyle.Basis.UNSEEN ? typeOf(text) : Column.Type.TEXT;
    if (type != Column.Type.TEXT) {
      throw new BadRowException(
          "looks like a "
              + type
              + ", but the survey of the input found no value in that column; give its type, as in "
              + byTypes(type.toString()));
    }
    ((Texts) into).set(row, text);
    return true;
  }

  @Override
  String mismatch() {
    return "is not text";
  }

  private Column.Type typeOf(Bytes text) {
    Evidence evidence = new Evidence(marks);
    evidence.add(text);
    return evidence.type();
  }
}
