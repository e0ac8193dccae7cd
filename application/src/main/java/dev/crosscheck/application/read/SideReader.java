package dev.crosscheck.application.read;

import dev.crosscheck.application.block.Bucketing;
import dev.crosscheck.application.block.PendingKeys;
import dev.crosscheck.application.block.Shipment;
import dev.crosscheck.application.engine.Channel;
import dev.crosscheck.application.engine.ComparisonEngine;
import dev.crosscheck.application.engine.Digester;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.application.translate.RowEncoder;
import dev.crosscheck.application.translate.RowLayout;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses how to read what a pass needs of one side: by scan, by window or by key. */
public final class SideReader {
  // Beyond this share of a table, reading it in order costs its server less than look-ups do.
  private static final int SCAN_AT_ONE_ROW_IN = 5;
  private static final int KEYS_ALWAYS_LOOKED_UP = 20_000;
  private static final int KEYS_PER_CONNECTION = 5_000;
  private static final int MOST_KEYS_FOR_PRUNING = 200_000;

  private final Role role;
  private final Table table;
  private final Digester digester;
  private final SqlCompiler.@Nullable Expression where;

  /** A feed, the rows it will read (-1 if unknown), and the connections it may open at once. */
  public record Planned(Feed feed, long rows, int connections) {}

  public SideReader(Role role, Table table, @Nullable String where, ComparisonEngine engine) {
    this.role = role;
    this.table = table;
    this.digester = engine.digester();
    this.where = where == null || table.evaluatesWhere() ? null : compile(where, engine);
  }

  public Table table() {
    return table;
  }

  public List<String> explain(ComparisonPlan plan) {
    return table.explain(layout(plan, List.of()).read());
  }

  public Planned all(ComparisonPlan plan, Bucketing bucketing) {
    RowEncoder.Settings settings = settings(layout(plan, List.of()), Shipment.DIGESTS, bucketing);
    return planned(scan(settings, new Selection.All()), new ScanTask(settings, null, null));
  }

  public Planned window(ComparisonPlan plan, Window window, Bucketing bucketing) {
    RowEncoder.Settings settings =
        settings(layout(plan, window.columns()), Shipment.DIGESTS, bucketing);
    Selection selection = window.selection(role);
    Scan scan = scan(settings, selection);
    boolean exact = scan.exact() && window.isAllOf(role, selection);
    Feed feed =
        new Feed.OfSplits(scan.splits(), new ScanTask(settings, exact ? null : window, null));
    return new Planned(feed, -1, scan.connections());
  }

  public Planned byKey(
      ComparisonPlan plan, PendingKeys keys, Shipment shipment, Bucketing bucketing) {
    RowEncoder.Settings settings = settings(layout(plan, List.of()), shipment, bucketing);
    Optional<KeyLookup> lookup = areBestScanned(plan, keys) ? Optional.empty() : lookup(plan);
    if (lookup.isPresent()) {
      int tasks =
          (int) Math.min(lookup.get().connections(), 1 + keys.count() / KEYS_PER_CONNECTION);
      LookupTask task = new LookupTask(settings, lookup.get());
      return new Planned(
          new Feed.OfKept(keys.kept(), Channel.KEYS, tasks, task), keys.count(), tasks);
    }
    Selection selection = new Selection.All();
    if (isSearchable(plan) && keys.count() <= MOST_KEYS_FOR_PRUNING && !isServer()) {
      List<StoredKey> stored = new ArrayList<>();
      keys.forEach(key -> StoredKey.addTo(stored, key, plan, role));
      stored.sort(StoredKey.ORDER);
      selection = new Selection.Keys(StoredKey.distinctValues(stored));
    }
    KeyFilter filter = filters(keys.count()) ? new KeyFilter(keys) : null;
    return planned(scan(settings, selection), new ScanTask(settings, null, filter));
  }

  /** About how many rows reading by so many keys sends on. */
  public long rowsShipped(long keys) {
    return filters(keys) ? keys : Math.max(keys, table.size().rows());
  }

  /** Whether reading by so many keys means reading much of a database's table. */
  public boolean burdensServerFor(ComparisonPlan plan, long keys) {
    return isServer() && (isLargeShare(keys, table.size().rows()) || lookup(plan).isEmpty());
  }

  /** The window of the newest rows; empty if there are fewer. */
  public Optional<Window> newest(ComparisonPlan plan, int rows) {
    return new NewestWindow(table, layout(plan.withoutValues(), plan.order())).of(rows);
  }

  /** Whether so many of a table's rows are best read by reading them all. */
  public static boolean isLargeShare(long keys, long rows) {
    return keys > KEYS_ALWAYS_LOOKED_UP && rows >= 0 && keys > rows / SCAN_AT_ONE_ROW_IN;
  }

  private boolean isServer() {
    return table.snapshot().isEmpty();
  }

  private boolean filters(long keys) {
    return KeyFilter.pays(keys, table.size().rows());
  }

  private boolean isSearchable(ComparisonPlan plan) {
    return !plan.isKeyless() && plan.key().stream().allMatch(pair -> pair.isSearchable(role));
  }

  private boolean areBestScanned(ComparisonPlan plan, PendingKeys keys) {
    long rows = table.size().rows();
    // Runs of integers are looked up as ranges, which cost little more for each row than a scan.
    boolean ranges =
        keys.lieInRuns()
            && plan.key().size() == 1
            && plan.key().get(0).rule().common().is(ColumnType.Family.INTEGER);
    return isLargeShare(keys.count(), rows) && !(ranges && keys.count() <= rows / 2);
  }

  private Optional<KeyLookup> lookup(ComparisonPlan plan) {
    if (!isSearchable(plan)) {
      return Optional.empty();
    }
    List<ColumnType> types = plan.key().stream().map(pair -> pair.rule().common()).toList();
    return table.lookup(layout(plan, List.of()).read(), types);
  }

  private Scan scan(RowEncoder.Settings settings, Selection selection) {
    return table.scan(settings.layout().read(), selection);
  }

  private Planned planned(Scan scan, ScanTask task) {
    Feed feed = new Feed.OfSplits(scan.splits(), task);
    return new Planned(feed, table.size().rows(), scan.connections());
  }

  private RowLayout layout(ComparisonPlan plan, List<ColumnPair> order) {
    return new RowLayout(role, plan, order, plan.side(role).where() == null ? null : where);
  }

  private RowEncoder.Settings settings(RowLayout layout, Shipment shipment, Bucketing bucketing) {
    return new RowEncoder.Settings(layout, shipment, digester, bucketing);
  }

  private SqlCompiler.Expression compile(String condition, ComparisonEngine engine) {
    try {
      SqlCompiler.Expression compiled =
          engine.sqlCompiler().compile(condition, table.schema().columns());
      if (!compiled.type().is(ColumnType.Family.BOOLEAN)) {
        throw new CheckException("it is not a condition; write it like: region = 'eu'");
      }
      return compiled;
    } catch (CheckException e) {
      throw new CheckException(role.label() + ".where: " + e.getMessage(), e);
    }
  }
}
