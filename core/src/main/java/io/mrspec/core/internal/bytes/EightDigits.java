package io.mrspec.core.internal.bytes;

/** Writes numbers of up to eight digits with no loop, and no branch that depends on the digits. */
public final class EightDigits {
  public static final int LIMIT = 100_000_000;

  /** So many bytes may be overwritten, whatever the number's length. */
  public static final int ROOM = 20;

  private static final long ZEROS = EightBytes.repeat('0');

  private EightDigits() {}

  /** Whether {@link #put} takes a number. */
  public static boolean fits(long unscaled, int scale) {
    return unscaled > -LIMIT && unscaled < LIMIT && scale >= 0 && scale < Long.BYTES;
  }

  /** Writes {@code unscaled / 10^scale} plainly, and returns where it ends. */
  public static int put(long unscaled, int scale, boolean keepsZeros, byte[] target, int at) {
    target[at] = '-';
    int start = at + (int) (unscaled >>> 63);
    long digits = of(Math.abs(unscaled));
    int leading = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - 1 - scale);
    long text = digits | ZEROS;
    EightBytes.put(target, start, text >>> (Byte.SIZE * leading));
    int point = start + Long.BYTES - leading - scale;
    EightBytes.put(target, point, text >>> (-Byte.SIZE * scale) << Byte.SIZE | '.');
    int decimals =
        keepsZeros ? scale : Math.max(0, scale - (Long.numberOfLeadingZeros(digits) >>> 3));
    return point + decimals + (-decimals >>> 31);
  }

  /** The eight digits of a number as text, with zeros before it. */
  public static long padded(long number) {
    return of(number) | ZEROS;
  }

  /** Each two digits in 16 bits, the first two in the lowest. It halves all lanes at once. */
  public static long pairsOf(long number) {
    long high = (number * 109_951_163) >>> 40;
    long fours = high | (number - 10_000 * high) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    return hundreds | (fours - 100 * hundreds) << 16;
  }

  /** One digit in each byte. */
  private static long of(long number) {
    long twos = pairsOf(number);
    long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (twos - 10 * tens) << 8;
  }
}
