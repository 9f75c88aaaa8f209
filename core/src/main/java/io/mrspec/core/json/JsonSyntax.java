package io.mrspec.core.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.mrspec.core.format.CellParser;
import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.Names;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.lines.RecordBatch;
import io.mrspec.core.lines.RecordSyntax;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the wanted fields of records: by Jackson, and then by the shapes that this has shown. */
final class JsonSyntax implements RecordSyntax {
  /** Ends the name of a field that differs from another of its record in letter case alone. */
  static final String TWIN = "_1";

  private final FileFormat.Request request;
  private final Member root = new Member();
  private final Shapes shapes;
  private final Map<String, Integer> slots;
  private final Set<String> known;
  private final Set<String> knownFolded;
  private final @Nullable CellParser[] stringParsers;
  private final Bytes cell = new Bytes();
  private final BitSet filled = new BitSet();

  JsonSyntax(FileFormat.Request request) {
    this.request = request;
    List<Column> wanted = request.wanted();
    shapes = new Shapes(root, wanted, request.options().table().decimal().isEmpty());
    slots = Names.indexes(wanted.stream().map(Column::name).toList());
    known = request.known().stream().map(Column::name).collect(Collectors.toSet());
    knownFolded = Names.folded(request.known());
    stringParsers = new CellParser[wanted.size()];
  }

  /** A folder may give one file a column that another has to hold itself. */
  boolean serves(FileFormat.Request other) {
    return request.wanted().equals(other.wanted());
  }

  @Override
  public int find(byte[] bytes, int from, int limit, RecordBatch batch) {
    return shapes.follow(bytes, from, limit, batch);
  }

  @Override
  public void fill(byte[] bytes, int from, int to, RecordBatch batch, int row) {
    filled.clear();
    Filling filling = new Filling(bytes, from, to, batch, row);
    JsonWalk.walk(bytes, from, to, root, filling);
    filling.stepTo(to, null);
  }

  private int slotOf(Member member) {
    String name = member.name;
    if (!member.isSettled()) {
      member.slot = name == null ? Member.UNWANTED : slotOf(name);
    }
    return member.slot;
  }

  private int slotOf(String name) {
    boolean isTwin =
        !known.contains(name)
            && known.contains(name + TWIN)
            && knownFolded.contains(Names.fold(name));
    String folded = Names.fold(isTwin ? name + TWIN : name);
    boolean isUnknown = request.wantsAll() && !knownFolded.contains(folded);
    return slots.getOrDefault(folded, isUnknown ? Member.UNKNOWN : Member.UNWANTED);
  }

  /** The text of an object or an array, less the white space between its parts. */
  private static Bytes compact(byte[] bytes, int from, int to, Bytes into) {
    into.clear();
    for (int at = from, end; at < to; at = end) {
      end = bytes[at] == '"' ? Scalars.end(bytes, at, to) : at + 1;
      if (bytes[at] > ' ') {
        into.append(bytes, at, end);
      }
    }
    return into;
  }

  private final class Filling implements JsonWalk.Visitor {
    private final byte[] bytes;
    private final int recordEnd;
    private final RecordBatch batch;
    private final int row;

    /** The member whose value ends at {@link #at}; none if no step can be learnt from there. */
    private @Nullable Member last = root;

    private int at;

    Filling(byte[] bytes, int from, int to, RecordBatch batch, int row) {
      this.bytes = bytes;
      this.at = from;
      this.recordEnd = to;
      this.batch = batch;
      this.row = row;
    }

    @Override
    public void scalar(Member member, int from, JsonParser parser) throws IOException {
      int slot = slotOf(member);
      JsonToken token = parser.currentToken();
      if (token != JsonToken.VALUE_NULL) {
        requireKnown(member, slot);
      }
      if (slot >= 0) {
        claim(slot);
        if (token == JsonToken.VALUE_STRING) {
          setString(slot, parser.getText());
        } else if (token != JsonToken.VALUE_NULL && !parser.getText().equals("NaN")) {
          set(slot, cell.clear().append(parser.getText()));
        }
      }
      stepTo(from, member);
      at = Scalars.end(bytes, from, recordEnd);
      last = at == Scalars.NONE ? null : member;
    }

    @Override
    public void container(Member member, int from, int to, boolean isArray) {
      int slot = slotOf(member);
      if (isArray) {
        requireKnown(member, slot);
      }
      if (slot >= 0) {
        claim(slot);
        set(slot, compact(bytes, from, to, cell));
      }
      // No step may end a value that has to be looked at, so no chain passes one.
      last = slot >= 0 ? null : last;
    }

    void stepTo(int to, @Nullable Member next) {
      if (last != null) {
        Shapes.learn(last, bytes, at, to, next);
      }
    }

    private void set(int slot, Bytes text) {
      batch.parser(slot).parse(text, batch.vector(slot), row);
    }

    private void setString(int slot, String text) {
      if (text.isEmpty() && batch.vector(slot) instanceof Texts texts) {
        texts.set(row, cell.clear());
        return;
      }
      Column column = request.wanted().get(slot);
      if (text.codePoints().anyMatch(each -> Character.getType(each) == Character.SURROGATE)) {
        throw new BadRowException(
            "the field '"
                + BadRecord.excerpt(column.name())
                + "' holds half of a surrogate pair, which is no character");
      }
      CellParser parser = stringParsers[slot];
      if (parser == null) {
        parser = CellParser.of(column, request);
        stringParsers[slot] = parser;
      }
      parser.parse(cell.clear().append(text), batch.vector(slot), row);
    }

    private void claim(int slot) {
      if (filled.get(slot)) {
        throw new BadRowException(
            "the record has the field '"
                + BadRecord.excerpt(request.wanted().get(slot).name())
                + "' twice");
      }
      filled.set(slot);
    }

    private void requireKnown(Member member, int slot) {
      if (slot == Member.UNKNOWN) {
        String name = BadRecord.excerpt(String.valueOf(member.name));
        throw new BadRowException(
            "the field '"
                + name
                + "' was not in the surveyed part of the input; add it, as in -p 'types="
                + name
                + ": text', or name the columns that you want");
      }
    }
  }
}
