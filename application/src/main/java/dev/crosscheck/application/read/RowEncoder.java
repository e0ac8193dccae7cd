package dev.crosscheck.application.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.application.block.BucketWriter;
import dev.crosscheck.application.block.Bucketing;
import dev.crosscheck.application.block.Entry;
import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.application.engine.Digester;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.encoding.Digest;
import dev.crosscheck.domain.encoding.ValueEncoder;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.SideColumn;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;

/**
 * Translates one task's rows and turns each into an entry. Its payload is the row's lineage and
 * version, if keys have versions; then its digest; then its values, if they are shipped.
 */
final class RowEncoder {
  private static final int ROWS_PER_REPORT = 8192;

  /** All that a task on any machine needs to encode rows. */
  record Settings(RowLayout layout, Shipment shipment, Digester digester, Bucketing bucketing)
      implements Serializable {}

  private final RowLayout layout;
  private final Role role;
  private final Shipment shipment;
  private final Digester digester;
  private final Progress progress;
  private final ColumnPair[] keyPairs;
  private final ColumnPair[] valuePairs;
  private final int ageIndex;
  private final ByteWriter key = new ByteWriter();
  private final ByteWriter scratch = new ByteWriter();
  private final ByteWriter payload = new ByteWriter();

  /** The current row, translated: its key's columns, then the others. */
  private final Value[] row;

  private Value newest = Value.NULL;
  private long rowsSeen;
  private long rows;
  private long bytes;

  RowEncoder(Settings settings, Progress progress) {
    this.layout = settings.layout();
    this.role = layout.role;
    this.shipment = settings.shipment();
    this.digester = settings.digester();
    this.progress = progress;
    this.keyPairs = layout.plan.key().toArray(ColumnPair[]::new);
    this.valuePairs = layout.plan.values().toArray(ColumnPair[]::new);
    this.ageIndex = role == Role.TARGET ? layout.plan.ageIndex() : -1;
    this.row = new Value[keyPairs.length + valuePairs.length];
  }

  /** Counts a row toward progress, whether or not it is then encoded. */
  void noteRow() {
    if (++rowsSeen % ROWS_PER_REPORT == 0) {
      progress.advance(ROWS_PER_REPORT);
      if (Thread.currentThread().isInterrupted()) {
        throw CheckException.interrupted();
      }
    }
  }

  /** Encodes the cursor's row if it matters, reading only its key if that is not wanted. */
  void encode(RowCursor cursor, Predicate<KeyBytes> wanted, BucketWriter out) {
    boolean versioned = layout.version.length > 0;
    if (!versioned && !layout.isLive(cursor)) {
      return;
    }
    KeyBytes id = keyPairs.length == 0 ? wholeRowKey(cursor) : key(cursor);
    if (!wanted.test(id)) {
      return;
    }
    payload.clear();
    int flags = versioned ? writeVersion(cursor, id) : writeRow(cursor, id);
    out.add(role == Role.TARGET ? flags | Entry.TARGET : flags, id, payload);
  }

  private int writeRow(RowCursor cursor, KeyBytes id) {
    (keyPairs.length == 0 ? Digest.NONE : digest(cursor)).writeTo(payload);
    if (!shipment.shipsValuesOf(id)) {
      return 0;
    }
    for (int i = 0; i < valuePairs.length; i++) {
      write(i, shipment.shipped().get(i) ? row[keyPairs.length + i] : Value.NULL, payload);
    }
    return Entry.WITH_VALUES;
  }

  private int writeVersion(RowCursor cursor, KeyBytes id) {
    payload.writeLong(lineage(cursor));
    List<SideColumn> columns = layout.plan.side(role).version();
    for (int i = 0; i < layout.version.length; i++) {
      ValueEncoder.write(columns.get(i).translate(cursor.get(layout.version[i])), payload);
    }
    try {
      return layout.isLive(cursor) ? writeRow(cursor, id) : Entry.DEAD;
    } catch (SqlCompiler.Failure e) {
      payload.writeBytes(String.valueOf(e.getMessage()).getBytes(UTF_8));
      return Entry.FAILED;
    }
  }

  /** Ends the task with its account, which reaches a reducer once however often tasks run. */
  void finish(ReadStatistics statistics, BucketWriter out) {
    progress.advance(rowsSeen % ROWS_PER_REPORT);
    payload.clear();
    new Reading(statistics, rows, bytes, newest).writeTo(payload);
    out.add(Entry.READING | role.pick(0, Entry.TARGET), KeyBytes.EMPTY, payload);
  }

  private KeyBytes key(RowCursor cursor) {
    key.clear();
    for (int i = 0; i < keyPairs.length; i++) {
      ColumnPair pair = keyPairs[i];
      row[i] = pair.rule().keyForm(pair.on(role).translate(cursor.get(layout.key[i])));
      ValueEncoder.write(row[i], key);
    }
    return new KeyBytes(key.buffer(), 0, key.size());
  }

  private KeyBytes wholeRowKey(RowCursor cursor) {
    scratch.clear();
    for (int i = 0; i < valuePairs.length; i++) {
      row[i] = valuePairs[i].on(role).translate(cursor.get(layout.values[i]));
      write(i, valuePairs[i].rule().keyForm(row[i]), scratch);
    }
    key.clear();
    digestOfScratch().writeTo(key);
    return new KeyBytes(key.buffer(), 0, key.size());
  }

  private Digest digest(RowCursor cursor) {
    scratch.clear();
    for (int i = 0; i < valuePairs.length; i++) {
      ColumnPair pair = valuePairs[i];
      Value value = pair.on(role).translate(cursor.get(layout.values[i]));
      row[keyPairs.length + i] = value;
      if (shipment.digested().get(i)) {
        write(i, pair.rule().quickForm(role, value), scratch);
      }
    }
    if (ageIndex >= 0) {
      int column = ageIndex - keyPairs.length;
      Value age = column < 0 ? row[ageIndex] : valuePairs[column].rule().keyForm(row[ageIndex]);
      newest = ValueOrder.compare(age, newest) > 0 ? age : newest;
    }
    return digestOfScratch();
  }

  private Digest digestOfScratch() {
    rows++;
    bytes += scratch.size();
    return digester.digest(scratch.buffer(), scratch.size());
  }

  // Versions compete only within one shard and one untranslated key; others are duplicates.
  private long lineage(RowCursor cursor) {
    scratch.clear();
    scratch.writeCount(cursor.shard());
    for (int i = 0; i < keyPairs.length; i++) {
      if (!keyPairs[i].on(role).isAsStored()) {
        ValueEncoder.write(cursor.get(layout.key[i]), scratch);
      }
    }
    return digester.digest(scratch.buffer(), scratch.size()).low();
  }

  private void write(int column, Value value, ByteWriter out) {
    try {
      ValueEncoder.write(value, out);
    } catch (CheckException e) {
      String name = valuePairs[column].on(role).name();
      throw new CheckException(
          "In the " + role.label() + "'s '" + name + "', " + e.getMessage(), e);
    }
  }
}
