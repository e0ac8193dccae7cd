package dev.crosscheck.application.shard;

import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.read.NewestByScan;
import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Snapshot;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.plan.TableSchema;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Several tables whose rows together are one side. */
public final class ShardedTable implements Table {
  private final List<Table> shards;
  private final TableSchema schema;

  private ShardedTable(String label, List<Table> shards) {
    this.shards = List.copyOf(shards);
    this.schema = commonSchema(label, shards);
  }

  /** Opens every shard of a side; one that fails is an error, never a smaller table. */
  public static Table open(Side side) {
    Problems problems = new Problems();
    List<Table> shards = new ArrayList<>();
    try {
      side.shards().forEach(shard -> problems.attempt(shard).ifPresent(shards::add));
      problems.throwIfAny();
      return shards.size() == 1 ? shards.get(0) : new ShardedTable(side.label(), shards);
    } catch (RuntimeException e) {
      shards.forEach(Table::close);
      throw e;
    }
  }

  @Override
  public TableSchema schema() {
    return schema;
  }

  @Override
  public TableSize size() {
    List<TableSize> sizes = shards.stream().map(Table::size).toList();
    boolean known = sizes.stream().allMatch(size -> size.rows() >= 0);
    return new TableSize(
        known ? sizes.stream().mapToLong(TableSize::rows).sum() : -1,
        sizes.stream().mapToLong(TableSize::bytesPerRow).max().orElseThrow());
  }

  @Override
  public boolean evaluatesWhere() {
    return shards.get(0).evaluatesWhere();
  }

  @Override
  public Scan scan(Read read, Selection selection) {
    List<ShardCursor.Part> parts = new ArrayList<>();
    boolean exact = true;
    int connections = 0;
    for (int shard = 0; shard < shards.size(); shard++) {
      Scan scan = shards.get(shard).scan(read, selection);
      exact &= scan.exact();
      connections = Math.max(connections, scan.connections());
      for (Split split : scan.splits()) {
        parts.add(new ShardCursor.Part(shard, split));
      }
    }
    // Shards may share a server, so together they use no more connections than one may.
    int tasks = connections == 0 ? parts.size() : Math.min(parts.size(), connections);
    List<Split> splits = new ArrayList<>();
    for (int task = 0; task < tasks; task++) {
      List<ShardCursor.Part> share =
          List.copyOf(
              parts.subList(parts.size() * task / tasks, parts.size() * (task + 1) / tasks));
      splits.add(() -> new ShardCursor(share));
    }
    return new Scan(splits, exact, connections);
  }

  @Override
  public Optional<KeyLookup> lookup(Read read, List<ColumnType> keyTypes) {
    List<KeyLookup> lookups =
        shards.stream().flatMap(shard -> shard.lookup(read, keyTypes).stream()).toList();
    return lookups.size() == shards.size()
        ? Optional.of(new ShardedLookup(lookups))
        : Optional.empty();
  }

  /** The newest rows of all lie among the newest of each, so only those are read. */
  @Override
  public Optional<NewestRows> newest(Read read, List<String> orderColumns, int rows) {
    int[] order =
        orderColumns.stream()
            .mapToInt(name -> read.columns().indexOf(ColumnPath.of(name)))
            .toArray();
    List<Split> candidates = new ArrayList<>();
    for (Table shard : shards) {
      Optional<NewestRows> own = shard.newest(read, orderColumns, rows);
      if (own.isEmpty()) {
        return own;
      }
      Selection selection =
          own.get() instanceof NewestRows.From from && !from.oldest().contains(Value.NULL)
              ? new Selection.From(orderColumns, from.oldest())
              : new Selection.All();
      candidates.addAll(shard.scan(read, selection).splits());
    }
    return Optional.of(
        NewestByScan.find(
            new Scan(candidates, false, 1), row -> row.valuesAt(order), row -> true, rows));
  }

  @Override
  public Optional<Snapshot> snapshot() {
    return shards.get(0).snapshot();
  }

  @Override
  public boolean advance() {
    return shards.stream().map(Table::advance).toList().contains(true);
  }

  @Override
  public List<String> explain(Read read) {
    return shards.stream().flatMap(shard -> shard.explain(read).stream()).toList();
  }

  @Override
  public void close() {
    shards.forEach(Table::close);
  }

  private static TableSchema commonSchema(String label, List<Table> shards) {
    TableSchema first = shards.get(0).schema();
    Map<String, Column> columns = new LinkedHashMap<>();
    for (Table shard : shards) {
      TableSchema own = shard.schema();
      Set<String> odd = new TreeSet<>(shape(first));
      odd.addAll(shape(own));
      odd.removeIf(column -> shape(first).contains(column) && shape(own).contains(column));
      if (own.open() != first.open() || (!own.open() && !odd.isEmpty())) {
        throw new CheckException(
            "The shards %s and %s differ in their columns: %s. Check them in separate jobs, or through views with the same columns"
                .formatted(first.label(), own.label(), String.join(", ", odd)));
      }
      own.columns().forEach(column -> columns.putIfAbsent(column.name(), column));
    }
    return new TableSchema(label, List.copyOf(columns.values()), first.declaredKey(), first.open());
  }

  private static Set<String> shape(TableSchema schema) {
    return schema.columns().stream()
        .map(column -> column.name() + " " + ColumnType.of(column.type().family()).name())
        .collect(Collectors.toSet());
  }
}
