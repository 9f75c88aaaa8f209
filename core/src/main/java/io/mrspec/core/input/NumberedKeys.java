package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keys that a mapper makes itself, such as months, each under a small number. Records that name
 * their key by its number are added up with no search for it.
 */
public final class NumberedKeys {
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<byte[]> keys = new ArrayList<>();

  /** The key's number, from 0. A new key gets the next, and is held from then on. */
  public int numberOf(String key) {
    Integer known = numbers.putIfAbsent(key, keys.size());
    if (known != null) {
      return known;
    }
    keys.add(key.getBytes(UTF_8));
    return keys.size() - 1;
  }

  /** The key as UTF-8, which must not be changed. */
  public byte[] bytesOf(int number) {
    return keys.get(number);
  }

  public int size() {
    return keys.size();
  }
}
