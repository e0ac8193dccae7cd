package dev.crosscheck.application.check;

import dev.crosscheck.application.block.Bucketing;
import dev.crosscheck.application.block.PendingKeys;
import dev.crosscheck.application.block.ReadAccount;
import dev.crosscheck.application.block.Shipment;
import dev.crosscheck.application.compare.PassSummary;
import dev.crosscheck.application.compare.Stage;
import dev.crosscheck.application.engine.ComparisonEngine;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.engine.Kept;
import dev.crosscheck.application.engine.Pass;
import dev.crosscheck.application.engine.PassOutcome;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.read.FieldSearch;
import dev.crosscheck.application.read.KeyList;
import dev.crosscheck.application.read.SideReader;
import dev.crosscheck.application.read.Window;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.value.ColumnType;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one check's passes on the engine, and keeps account of what they read and still hold. */
final class Passes implements AutoCloseable {
  private static final long ROWS_WHERE_UNKNOWN = 2_000_000;

  private final OpenJob open;
  private final ComparisonEngine engine;
  private final Progress progress;
  private final Map<Role, ReadAccount> accounts = new EnumMap<>(Role.class);
  private final Map<Role, Integer> connections = new EnumMap<>(Role.class);
  private final List<Kept> held = new ArrayList<>();

  /** What a pass found, and the keys that it left for the next. */
  record Done(PassSummary summary, PendingKeys pending) {}

  /** How many entries a pass expects, and how large each is. */
  record Volume(long entries, long bytesPerEntry) {
    long bytes() {
      return entries * bytesPerEntry;
    }

    Bucketing bucketing() {
      return Bucketing.of(entries, bytesPerEntry);
    }
  }

  Passes(OpenJob open, ComparisonEngine engine, Progress progress) {
    this.open = open;
    this.engine = engine;
    this.progress = progress;
  }

  /** Reads both sides whole, and tells the stage of any keys that an earlier pass chose. */
  Done readAll(ComparisonPlan plan, @Nullable PendingKeys chosen, Stage stage) {
    Volume volume = volume(plan, Shipment.DIGESTS, rows(Role.SOURCE) + rows(Role.TARGET));
    Map<Role, SideReader.Planned> reads = new EnumMap<>(Role.class);
    for (Role role : Role.values()) {
      reads.put(role, open.reader(role).all(plan, volume.bucketing()));
    }
    List<Feed> earlier = chosen == null ? List.of() : List.of(chosen.histories(volume.bucketing()));
    return run("reading", reads, earlier, stage, volume);
  }

  /** Reads key files, and neither side. */
  Done readList(ComparisonPlan plan, KeyList list, Role spelledAs, Stage stage) {
    Volume volume = volume(plan, Shipment.DIGESTS, list.estimatedKeys());
    List<Feed> feeds = list.feeds(spelledAs, open.job().disclosure(), volume.bucketing());
    return run("reading the keys", Map.of(), feeds, stage, volume);
  }

  /** See {@link FieldSearch#find}. */
  Set<String> searchFields(Role role, @Nullable String where, List<String> fields) {
    progress.begin("searching the documents for " + String.join(", ", fields), -1);
    Table table = open.table(role);
    return FieldSearch.find(table, table.evaluatesWhere() ? where : null, fields);
  }

  /** Adds a sentence to the report. */
  void note(String sentence) {
    accounts.merge(Role.SOURCE, ReadAccount.ofNote(sentence), ReadAccount::plus);
  }

  /** Reads each side's window, of which neither is expected to pass so many rows. */
  Done readWindows(ComparisonPlan plan, Map<Role, Window> windows, long rows, Stage stage) {
    long entries = Math.min(rows, rows(Role.SOURCE)) + Math.min(rows, rows(Role.TARGET));
    Volume volume = volume(plan, Shipment.DIGESTS, entries);
    Map<Role, SideReader.Planned> reads = new EnumMap<>(Role.class);
    windows.forEach(
        (role, window) ->
            reads.put(role, open.reader(role).window(plan, window, volume.bucketing())));
    return run("reading the newest rows", reads, List.of(), stage, volume);
  }

  /** Reads the pending keys' rows on some sides. */
  Done readKeys(
      String step,
      ComparisonPlan plan,
      PendingKeys keys,
      Set<Role> sides,
      Shipment shipment,
      Stage stage) {
    Volume volume = volumeOfKeys(plan, keys, shipment);
    Map<Role, SideReader.Planned> reads = new EnumMap<>(Role.class);
    for (Role role : sides) {
      reads.put(role, open.reader(role).byKey(plan, keys, shipment, volume.bucketing()));
    }
    return run(step, reads, List.of(keys.histories(volume.bucketing())), stage, volume);
  }

  private Done run(
      String step,
      Map<Role, SideReader.Planned> reads,
      List<Feed> otherFeeds,
      Stage stage,
      Volume volume) {
    List<Feed> feeds = new ArrayList<>();
    long rows = reads.isEmpty() ? -1 : 0;
    for (SideReader.Planned read : reads.values()) {
      feeds.add(read.feed());
      rows = rows < 0 || read.rows() < 0 ? -1 : rows + read.rows();
    }
    feeds.addAll(otherFeeds);
    progress.begin(step, rows);
    PassOutcome<PassSummary> outcome =
        engine.run(new Pass<>(feeds, stage, volume.bytes()), progress);
    held.add(outcome.kept());
    PassSummary summary = stage.total(outcome.summaries());
    reads.forEach(
        (role, read) -> {
          accounts.merge(role, summary.account(role), ReadAccount::plus);
          connections.merge(role, Math.min(read.connections(), outcome.slots()), Math::max);
        });
    return new Done(
        summary,
        new PendingKeys(outcome.kept(), summary.pendingKeys(), summary.pendingSuccessors()));
  }

  Volume volumeOfKeys(ComparisonPlan plan, PendingKeys keys, Shipment shipment) {
    long entries = keys.count();
    for (Role role : Role.values()) {
      entries += open.reader(role).rowsShipped(keys.count());
    }
    return volume(plan, shipment, entries);
  }

  private Volume volume(ComparisonPlan plan, Shipment shipment, long entries) {
    long bytes = 20 + shipment.valueBytes(plan, bytesPerRow());
    bytes += plan.isKeyless() ? 16 : 0;
    for (ColumnPair pair : plan.key()) {
      bytes += pair.rule().common().is(ColumnType.Family.INTEGER) ? 5 : 24;
    }
    boolean versioned = !plan.source().version().isEmpty() || !plan.target().version().isEmpty();
    return new Volume(entries, bytes + (versioned ? 16 : 0));
  }

  /** All that reading the side has taken so far. */
  ReadAccount account(Role role) {
    return accounts.getOrDefault(role, ReadAccount.NONE);
  }

  int connections(Role role) {
    return connections.getOrDefault(role, 0);
  }

  void release(PendingKeys keys) {
    held.remove(keys.kept());
    keys.kept().release();
  }

  @Override
  public void close() {
    held.forEach(Kept::release);
  }

  // A copy is about as large as its source, which helps where one cannot tell or is out of date.
  private long rows(Role role) {
    long own = open.table(role).size().rows();
    long other = open.table(role.other()).size().rows();
    return own < 0 && other < 0 ? ROWS_WHERE_UNKNOWN : own > 0 ? own : Math.max(0, other);
  }

  private long bytesPerRow() {
    long bytes = 0;
    for (Role role : Role.values()) {
      ReadAccount read = account(role);
      long measured = read.bytes() / Math.max(1, read.rows());
      bytes = Math.max(bytes, measured > 0 ? measured : open.table(role).size().bytesPerRow());
    }
    return bytes;
  }
}
