package io.mrspec.jobs.flow;

import io.mrspec.core.expression.RowFunction;
import io.mrspec.core.row.Column;
import java.util.List;

/** Reads a phone in an expression as the flow pipelines do. */
public final class PhoneFunction implements RowFunction {
  @Override
  public List<Column.Type> parameters() {
    return List.of(Column.Type.TEXT);
  }

  @Override
  public Column.Type result() {
    return Column.Type.TEXT;
  }

  @Override
  public Object apply(List<Object> arguments) {
    return Phones.clean((String) arguments.get(0), "");
  }
}
