package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.util.List;

/** A key and a value as their {@code write} methods left them. */
@SuppressWarnings("ArrayRecordComponent") // never compared as a whole
public record SerializedRecord(byte[] key, byte[] value) {
  /** Walks records in the list's order. */
  public static RecordCursor cursor(List<SerializedRecord> records) {
    Bytes arena = new Bytes();
    int[] starts = new int[records.size()];
    for (int index = 0; index < starts.length; index++) {
      SerializedRecord record = records.get(index);
      starts[index] = arena.length();
      arena.appendVInt(record.key.length).appendVInt(record.value.length);
      arena.append(record.key, 0, record.key.length).append(record.value, 0, record.value.length);
    }
    return new ArenaCursor(arena.array(), starts, 0, starts.length);
  }
}
