package dev.crosscheck.application.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.application.block.BucketWriter;
import dev.crosscheck.application.block.Bucketing;
import dev.crosscheck.application.block.Entry;
import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.application.block.ReadAccount;
import dev.crosscheck.application.block.Shipment;
import dev.crosscheck.application.engine.Digester;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.encoding.Digest;
import dev.crosscheck.domain.encoding.ValueEncoder;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.equality.Rule;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import java.io.Serializable;
import java.util.function.Predicate;

/**
 * Turns one task's rows into entries. An entry's payload is the row's lineage and version, if keys
 * have versions; then its digest; then its values, if they are shipped.
 */
public final class RowEncoder {
  private static final int ROWS_PER_REPORT = 8192;

  /** All that a task on any machine needs to encode rows. */
  public record Settings(
      RowLayout layout, Shipment shipment, Digester digester, Bucketing bucketing)
      implements Serializable {}

  private final RowLayout layout;
  private final Role role;
  private final Shipment shipment;
  private final Digester digester;
  private final Progress progress;
  private final TranslatedRow row;
  private final Rule[] rules;
  private final int ageIndex;
  private final int standIn;
  private final boolean[] withheld;
  private final ByteWriter key = new ByteWriter();
  private final ByteWriter scratch = new ByteWriter();
  private final ByteWriter unshipped = new ByteWriter();
  private final ByteWriter payload = new ByteWriter();

  private Value newest = Value.NULL;
  private long rowsSeen;
  private long rows;
  private long bytes;

  public RowEncoder(Settings settings, Progress progress) {
    this.layout = settings.layout();
    this.role = layout.role();
    this.shipment = settings.shipment();
    this.digester = settings.digester();
    this.progress = progress;
    this.row = new TranslatedRow(layout);
    this.rules = layout.plan().values().stream().map(ColumnPair::rule).toArray(Rule[]::new);
    this.ageIndex = role == Role.TARGET ? layout.plan().ageIndex() : -1;
    this.standIn = shipment.standIn();
    this.withheld = new boolean[rules.length];
    shipment.withheld().stream().forEach(column -> withheld[column] = true);
  }

  /** Counts a row toward progress, whether or not it is then encoded. */
  public void noteRow() {
    if (++rowsSeen % ROWS_PER_REPORT == 0) {
      progress.advance(ROWS_PER_REPORT);
      if (Thread.currentThread().isInterrupted()) {
        throw CheckException.interrupted();
      }
    }
  }

  /** Encodes the cursor's row if it matters, reading only its key if that is not wanted. */
  public void encode(RowCursor cursor, Predicate<KeyBytes> wanted, BucketWriter out) {
    boolean versioned = layout.isVersioned();
    if (!versioned && !layout.isLive(cursor)) {
      return;
    }
    KeyBytes id = row.key.length == 0 ? wholeRowKey(cursor) : key(cursor);
    if (!wanted.test(id)) {
      return;
    }
    payload.clear();
    int flags = versioned ? writeVersion(cursor, id) : writeRow(cursor, id);
    out.add(role == Role.TARGET ? flags | Entry.TARGET : flags, id, payload);
  }

  /** Ends the task with its account, which reaches a reducer once however often tasks run. */
  public void finish(ReadStatistics statistics, BucketWriter out) {
    progress.advance(rowsSeen % ROWS_PER_REPORT);
    payload.clear();
    new ReadAccount(statistics, rows, bytes, newest, row.filledColumns()).writeTo(payload);
    out.add(Entry.ACCOUNT | role.pick(0, Entry.TARGET), KeyBytes.EMPTY, payload);
  }

  private KeyBytes key(RowCursor cursor) {
    row.readKey(cursor);
    key.clear();
    for (Value form : row.key) {
      ValueEncoder.write(form, key);
    }
    return new KeyBytes(key.buffer(), 0, key.size());
  }

  private KeyBytes wholeRowKey(RowCursor cursor) {
    row.readValues(cursor);
    scratch.clear();
    for (int i = 0; i < rules.length; i++) {
      write(i, rules[i].keyForm(row.values[i]), scratch);
    }
    key.clear();
    digestOfRow().writeTo(key);
    return new KeyBytes(key.buffer(), 0, key.size());
  }

  private int writeVersion(RowCursor cursor, KeyBytes id) {
    scratch.clear();
    row.writeLineage(cursor, scratch);
    payload.writeLong(digest(scratch).low());
    row.writeVersion(cursor, payload);
    try {
      return layout.isLive(cursor) ? writeRow(cursor, id) : Entry.DEAD;
    } catch (SqlCompiler.Failure e) {
      payload.writeBytes(String.valueOf(e.getMessage()).getBytes(UTF_8));
      return Entry.FAILED;
    }
  }

  private int writeRow(RowCursor cursor, KeyBytes id) {
    (row.key.length == 0 ? Digest.NONE : digestValues(cursor)).writeTo(payload);
    if (!shipment.shipsValuesOf(id)) {
      return 0;
    }
    for (int i = 0; i < rules.length; i++) {
      if (i == standIn) {
        ValueEncoder.write(digest(unshipped).asValue(), payload);
      } else {
        write(i, withheld[i] ? Value.NULL : row.values[i], payload);
      }
    }
    return Entry.WITH_VALUES;
  }

  private Digest digestValues(RowCursor cursor) {
    row.readValues(cursor);
    scratch.clear();
    unshipped.clear();
    for (int i = 0; i < rules.length; i++) {
      int start = scratch.size();
      write(i, rules[i].quickForm(role, row.values[i]), scratch);
      if (withheld[i]) {
        unshipped.writeRaw(scratch.buffer(), start, scratch.size() - start);
      }
    }
    if (ageIndex >= 0) {
      int column = ageIndex - row.key.length;
      Value age = column < 0 ? row.key[ageIndex] : rules[column].keyForm(row.values[column]);
      newest = ValueOrder.compare(age, newest) > 0 ? age : newest;
    }
    return digestOfRow();
  }

  private Digest digestOfRow() {
    rows++;
    bytes += scratch.size();
    return digest(scratch);
  }

  private Digest digest(ByteWriter written) {
    return digester.digest(written.buffer(), written.size());
  }

  private void write(int column, Value value, ByteWriter out) {
    try {
      ValueEncoder.write(value, out);
    } catch (CheckException e) {
      String name = layout.plan().values().get(column).on(role).name();
      throw new CheckException(
          "In the " + role.label() + "'s '" + name + "', " + e.getMessage(), e);
    }
  }
}
