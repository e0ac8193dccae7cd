package dev.crosscheck.application.translate;

import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.encoding.ValueEncoder;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.SideColumn;
import dev.crosscheck.domain.value.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A cursor's current row, after its side's translators. It is refilled for each row. */
final class TranslatedRow {
  /** The key's values, in the forms by which keys pair. */
  final Value[] key;

  /** The other compared columns. */
  final Value[] values;

  private final RowLayout layout;
  private final Role role;
  private final ColumnPair[] keyPairs;
  private final SideColumn[] valueColumns;
  private final boolean[] filled;

  TranslatedRow(RowLayout layout) {
    this.layout = layout;
    this.role = layout.role();
    this.keyPairs = layout.plan().key().toArray(ColumnPair[]::new);
    this.valueColumns =
        layout.plan().values().stream().map(pair -> pair.on(role)).toArray(SideColumn[]::new);
    this.filled = new boolean[valueColumns.length];
    this.key = new Value[keyPairs.length];
    this.values = new Value[valueColumns.length];
  }

  void readKey(RowCursor cursor) {
    for (int i = 0; i < key.length; i++) {
      ColumnPair pair = keyPairs[i];
      key[i] = pair.rule().keyForm(pair.on(role).translate(cursor.get(layout.key[i])));
    }
  }

  void readValues(RowCursor cursor) {
    for (int i = 0; i < values.length; i++) {
      values[i] = valueColumns[i].translate(cursor.get(layout.values[i]));
      filled[i] |= values[i] != Value.NULL;
    }
  }

  /** The columns in which some row so far was not NULL. */
  Set<String> filledColumns() {
    return IntStream.range(0, filled.length)
        .filter(i -> filled[i])
        .mapToObj(i -> layout.plan().values().get(i).name())
        .collect(Collectors.toSet());
  }

  /** Writes the values that order the versions of the row's key. */
  void writeVersion(RowCursor cursor, ByteWriter out) {
    List<SideColumn> columns = layout.plan().side(role).version();
    for (int i = 0; i < layout.version.length; i++) {
      ValueEncoder.write(columns.get(i).translate(cursor.get(layout.version[i])), out);
    }
  }

  /** Versions compete only within one shard and one untranslated key; others are duplicates. */
  void writeLineage(RowCursor cursor, ByteWriter out) {
    out.writeCount(cursor.shard());
    for (int i = 0; i < keyPairs.length; i++) {
      if (!keyPairs[i].on(role).isAsStored()) {
        ValueEncoder.write(cursor.get(layout.key[i]), out);
      }
    }
  }
}
