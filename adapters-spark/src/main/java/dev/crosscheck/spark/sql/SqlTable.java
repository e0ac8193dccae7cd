package dev.crosscheck.spark.sql;

import static java.util.stream.Collectors.joining;

import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.plan.TableSchema;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.SqlColumn.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A table or view of any SQL database. */
final class SqlTable implements Table {
  private final Queries queries;
  private final Relation relation;
  private final ScanPlanner planner;
  private final TableSchema schema;

  SqlTable(Database database, Relation relation) {
    this.queries = new Queries(database, relation);
    this.relation = relation;
    planner = new ScanPlanner(queries);
    List<Column> columns =
        relation.columns().stream()
            .map(column -> new Column(column.name(), column.type()))
            .toList();
    List<String> key =
        relation.indexes().stream()
            .filter(relation::identifiesRows)
            .findFirst()
            .map(SqlIndex::columns)
            .orElse(List.of());
    schema = new TableSchema(database.label(), columns, key, false);
  }

  ScanPlanner planner() {
    return planner;
  }

  @Override
  public TableSchema schema() {
    return schema;
  }

  @Override
  public TableSize size() {
    return relation.size();
  }

  @Override
  public boolean evaluatesWhere() {
    return true;
  }

  @Override
  public Scan scan(Read read, Selection selection) {
    return planner.plan(read, selection);
  }

  @Override
  public Optional<KeyLookup> lookup(Read read, List<ColumnType> keyTypes) {
    if (relation.view()) {
      return SqlLookup.through(null, read.key(), read, queries)
          .filter(
              lookup -> read.key().stream().anyMatch(column -> planner.ledBy(column).isPresent()));
    }
    return relation.indexes().stream()
        .flatMap(index -> SqlLookup.through(index, index.columns(), read, queries).stream())
        .findFirst();
  }

  @Override
  public Optional<NewestRows> newest(Read read, List<String> orderColumns, int rows) {
    List<SqlColumn> columns = orderColumns.stream().map(relation::column).toList();
    // Databases disagree on where NULL sorts.
    if (!columns.stream().allMatch(column -> column.hasOrder(Order.BY_VALUE))
        || columns.stream().skip(1).anyMatch(SqlColumn::nullable)) {
      return Optional.empty();
    }
    return planner.ledBy(orderColumns.get(0)).flatMap(walk -> newest(walk, columns, read, rows));
  }

  private Optional<NewestRows> newest(Walk walk, List<SqlColumn> columns, Read read, int rows) {
    List<Sql> conditions = new ArrayList<>(walk.range(Walk.OPEN, Walk.OPEN));
    if (read.where() != null) {
      conditions.add(Sql.of(WhereClause.enclose(read.where(), queries.database())));
    }
    Sql query =
        queries
            .select(columns, walk.index(), conditions)
            .then(Queries.orderBy(columns, " DESC") + queries.limit(rows - 1, 1));
    try (Session session = queries.shortSession(1)) {
      List<Value> oldest = session.probe(query, columns);
      if (oldest.stream().anyMatch(Value.OffCalendar.class::isInstance)) {
        return Optional.empty();
      }
      return Optional.of(oldest.isEmpty() ? new NewestRows.All() : new NewestRows.From(oldest));
    }
  }

  @Override
  public List<String> explain(Read read) {
    Projection projection = Projection.of(read, queries);
    try (Session session = queries.shortSession(1)) {
      Sql nothing = projection.select(queries, null, List.of(Sql.NEVER));
      session.retrying(() -> session.onlyRow(nothing, projection.columns()));
    }
    Optional<Walk> walk = planner.wholeTable(read);
    int connections =
        walk.isEmpty() && read.splitColumn() == null ? 1 : queries.database().connections();
    String method =
        walk.map(by -> by.columns().stream().map(SqlColumn::name).collect(joining(", ")))
            .map(names -> "in short statements, by ranges of " + names)
            .orElse("in one long statement for each connection, since no index serves");
    return List.of(
        projection.select(queries, walk.map(Walk::index).orElse(null), List.of()).text(),
        method + "; connections: at most " + connections,
        lookup(read, List.of()).isPresent()
            ? "keys are looked up through an index"
            : "keys are looked up by scanning again, since no index serves");
  }
}
