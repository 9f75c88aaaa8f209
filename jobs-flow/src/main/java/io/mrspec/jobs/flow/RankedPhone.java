package io.mrspec.jobs.flow;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.OrderedDecimals;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.Printable;
import org.apache.hadoop.io.Text;

/**
 * A phone that sorts by its total, largest first, then by its digits. It prints as the phone alone.
 *
 * <pre>[minus the total: {@link OrderedDecimals}][phone]</pre>
 */
public final class RankedPhone extends OrderedKey implements Printable {
  private final Decimal rank = new Decimal();

  void set(Text phone, long total) {
    OrderedDecimals.append(rank.setWhole(-total), bytes().clear());
    bytes().append(phone.getBytes(), 0, phone.getLength());
  }

  @Override
  public void print(Bytes line) {
    Bytes content = bytes();
    if (content.length() > 0) {
      line.append(
          content.array(), OrderedDecimals.end(content.array(), content.from()), content.to());
    }
  }

  @Override
  public String toString() {
    return Printable.text(this);
  }
}
