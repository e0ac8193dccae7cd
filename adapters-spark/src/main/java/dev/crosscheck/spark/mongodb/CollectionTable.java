package dev.crosscheck.spark.mongodb;

import com.mongodb.client.MongoCursor;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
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
import dev.crosscheck.domain.value.ValueTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/** A collection or a view. */
final class CollectionTable implements Table {
  private static final int SAMPLED_AT_EACH_END = 100;
  private static final long UNKNOWN_DOCUMENT_BYTES = 1000;

  /** The kinds of value that another store may spell in several ways. */
  private static final List<Map.Entry<Set<BsonType>, ColumnType>> USUAL_TYPES =
      List.of(
          Map.entry(Set.of(BsonType.DOCUMENT), ColumnType.structOf(List.of())),
          Map.entry(Set.of(BsonType.DATE_TIME), ValueTypes.DOCUMENT_DATE),
          Map.entry(
              Set.of(BsonType.INT32, BsonType.INT64), ColumnType.of(ColumnType.Family.INTEGER)),
          Map.entry(DocumentLookup.NUMBERS, ColumnType.of(ColumnType.Family.DECIMAL)));

  private final ThrottledReader.Target target;
  private final TableSchema schema;
  private final long documents;

  CollectionTable(Connection connection, CollectionInfo collection, int connections) {
    Endpoint endpoint = connection.endpoint();
    List<RawBsonDocument> sample = sample(connection, collection);
    boolean hasIds = !collection.view() || sample.stream().allMatch(d -> d.containsKey(Fields.ID));
    schema =
        new TableSchema(
            endpoint.label(), columnsOf(sample), hasIds ? List.of(Fields.ID) : List.of(), true);
    double bytes =
        sample.stream()
            .mapToInt(RawBsonDocument::getByteLength)
            .average()
            .orElse(UNKNOWN_DOCUMENT_BYTES);
    target = new ThrottledReader.Target(endpoint, collection, connections, (long) bytes);
    documents = collection.view() ? -1 : connection.estimatedCount(collection.name());
  }

  // The newest documents are the likeliest to have fields that the oldest lack.
  private static List<RawBsonDocument> sample(Connection connection, CollectionInfo collection) {
    List<RawBsonDocument> sample = new ArrayList<>();
    List<Bson> orders =
        collection.view()
            ? List.of(new BsonDocument())
            : List.of(Sorts.ascending(Fields.ID), Sorts.descending(Fields.ID));
    for (Bson order : orders) {
      try (MongoCursor<RawBsonDocument> cursor =
          connection
              .find(collection.name(), Filters.empty())
              .sort(order)
              .limit(SAMPLED_AT_EACH_END)
              .cursor()) {
        sample.addAll(Pages.fill(cursor, SAMPLED_AT_EACH_END));
      }
    }
    return sample;
  }

  private static List<Column> columnsOf(List<RawBsonDocument> sample) {
    Map<String, Set<BsonType>> kinds = new LinkedHashMap<>(Map.of(Fields.ID, new HashSet<>()));
    for (RawBsonDocument document : sample) {
      BsonValues fields = new BsonValues(document);
      for (String name = fields.nextName(); name != null; name = fields.nextName()) {
        kinds.computeIfAbsent(name, first -> new HashSet<>()).add(fields.kind());
        fields.skip();
      }
    }
    kinds.values().forEach(ofField -> ofField.remove(BsonType.NULL));
    return kinds.entrySet().stream()
        .map(field -> new Column(field.getKey(), typeOf(field.getValue())))
        .toList();
  }

  private static ColumnType typeOf(Set<BsonType> kinds) {
    return USUAL_TYPES.stream()
        .filter(usual -> !kinds.isEmpty() && usual.getKey().containsAll(kinds))
        .findFirst()
        .map(usual -> ValueTypes.anyLike(usual.getValue()))
        .orElse(ValueTypes.ANY);
  }

  @Override
  public TableSchema schema() {
    return schema;
  }

  @Override
  public TableSize size() {
    return new TableSize(documents, target.bytesPerDocument());
  }

  @Override
  public boolean evaluatesWhere() {
    return true;
  }

  @Override
  public Scan scan(Read read, Selection selection) {
    return ask(connection -> new ScanPlanner(connection, target, documents).plan(read, selection));
  }

  @Override
  public Optional<KeyLookup> lookup(Read read, List<ColumnType> keyTypes) {
    return ask(connection -> DocumentLookup.plan(connection, target, read, keyTypes));
  }

  @Override
  public Optional<NewestRows> newest(Read read, List<String> orderColumns, int rows) {
    return ask(
        connection ->
            new Windows(connection, target.collection())
                .newest(where(connection, read), orderColumns, rows));
  }

  @Override
  public List<String> explain(Read read) {
    BsonDocument where = ask(connection -> where(connection, read));
    String find = "db." + target.collection().name() + ".find(" + where.toJson() + ")";
    return List.of(
        target.collection().view()
            ? find + ", through one cursor for each connection"
            : find + ", in short ranges of _id");
  }

  private BsonDocument where(Connection connection, Read read) {
    return Where.checked(connection, target.collection(), read.where());
  }

  private <T> T ask(Function<Connection, T> reads) {
    return Connection.use(target.endpoint(), reads);
  }
}
