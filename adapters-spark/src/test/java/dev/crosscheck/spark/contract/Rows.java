package dev.crosscheck.spark.contract;

import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Small tables for tests, and ways to read a {@link Table} back. */
public final class Rows {
  private Rows() {}

  /**
   * A row of Values, or of nulls, whole numbers, doubles, texts and instants that stand for them.
   */
  public static List<Value> row(Object... cells) {
    return Arrays.stream(cells).map(Rows::value).toList();
  }

  public static Value value(Object cell) {
    if (cell == null) {
      return Value.NULL;
    } else if (cell instanceof String text) {
      return Value.text(text);
    } else if (cell instanceof Double number) {
      return new Value.Float64(number);
    } else if (cell instanceof Number number) {
      return Value.number(new BigDecimal(number.toString()));
    } else if (cell instanceof Instant at) {
      return Value.Timestamp.of(at);
    }
    return (Value) cell;
  }

  public static Read read(List<String> key, String... columns) {
    return new Read(Arrays.stream(columns).map(ColumnPath::of).toList(), key, null, null, false);
  }

  public static List<List<Value>> scan(Table table, Read read) {
    return drain(table.scan(read, new Selection.All()), read);
  }

  /** Reads each split as an executor would: after a trip through serialization. */
  public static List<List<Value>> drain(Scan scan, Read read) {
    return scan.splits().stream()
        .flatMap(split -> drain(shipped(split).open(), read).stream())
        .toList();
  }

  /** Reads a cursor to its end, and closes it. */
  public static List<List<Value>> drain(RowCursor cursor, Read read) {
    try (cursor) {
      List<List<Value>> rows = new ArrayList<>();
      while (cursor.next()) {
        rows.add(IntStream.range(0, read.columns().size()).mapToObj(cursor::get).toList());
      }
      return rows;
    }
  }

  /** Looks the keys up in one session, in as many batches as it takes. */
  public static List<List<Value>> find(KeyLookup lookup, Read read, List<List<Value>> keys) {
    List<List<Value>> sorted = sorted(keys);
    List<List<Value>> rows = new ArrayList<>();
    try (KeyLookup.Session session = shipped(lookup).open()) {
      for (int from = 0; from < sorted.size(); from += lookup.batchSize()) {
        int to = Math.min(sorted.size(), from + lookup.batchSize());
        rows.addAll(drain(session.find(sorted.subList(from, to)), read));
      }
    }
    return rows;
  }

  /** For comparing many rows: AssertJ's checks in any order take quadratic time. */
  public static List<List<Value>> sorted(List<List<Value>> rows) {
    return rows.stream().sorted(ValueOrder::compare).toList();
  }

  @SuppressWarnings("unchecked")
  public static <T extends Serializable> T shipped(T object) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(object);
      out.flush();
      return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }
}
