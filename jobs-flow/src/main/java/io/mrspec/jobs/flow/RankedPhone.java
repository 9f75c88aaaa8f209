package io.mrspec.jobs.flow;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.OrderedDecimals;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.Printable;
import org.apache.hadoop.io.Text;

/** Minus a total and then its phone, so that the largest sorts first. It prints as the phone. */
public final class RankedPhone extends OrderedKey implements Printable {
  private final Decimal rank = new Decimal();

  void set(Text phone, long total) {
    OrderedDecimals.append(rank.setWhole(-total), bytes().clear());
    bytes().append(phone.getBytes(), 0, phone.getLength());
  }

  @Override
  public void print(Bytes line) {
    Bytes key = bytes();
    line.append(key.array(), OrderedDecimals.end(key.array(), key.from()), key.to());
  }

  @Override
  public String toString() {
    return bytes().length() == 0 ? "" : Printable.text(this);
  }
}
