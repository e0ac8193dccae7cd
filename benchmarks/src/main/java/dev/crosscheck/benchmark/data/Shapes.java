package dev.crosscheck.benchmark.data;

import static dev.crosscheck.benchmark.data.GeneratedTable.ALTERED_COLUMN;
import static dev.crosscheck.benchmark.data.GeneratedTable.JSON_COLUMN;
import static dev.crosscheck.benchmark.data.GeneratedTable.PARTITIONS;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** Tables that differ from the reference table in one respect each. */
public final class Shapes {
  private static final int WIDE_GROUPS = 34;
  private static final int SHOPS = 200;
  private static final int LINES_PER_ORDER = 4;
  private static final int EVENTS_PER_DOCUMENT = 100;
  private static final int BLOB_BYTES = 16 * 1024;
  private static final int FLEET_TABLE_ROWS = 10_000;

  private Shapes() {}

  /** 150 columns. */
  public static GeneratedTable wide(long rows) {
    List<Field> fields = new ArrayList<>(Orders.FIELDS);
    for (int group = 0; group < WIDE_GROUPS; group++) {
      fields.add(Field.integer("count_" + group));
      fields.add(Field.money("price_" + group));
      fields.add(Field.varchar("label_" + group, 20));
      fields.add(Field.wallClock("seen_at_" + group));
    }
    return keyedById("wide", rows, fields, Shapes::wideRow);
  }

  private static Object[] wideRow(long id) {
    var random = new SplittableRandom(id);
    List<Object> more = new ArrayList<>();
    for (int group = 0; group < WIDE_GROUPS; group++) {
      more.add(random.nextInt(1000));
      more.add(BigDecimal.valueOf(random.nextInt(1_000_000), 2));
      more.add("label-" + random.nextInt(100_000));
      more.add(Orders.OPENING.plusSeconds(random.nextInt(100_000_000)));
    }
    return ArrayUtils.addAll(Orders.row(id), more.toArray());
  }

  /** About 6 KB of JSON and 16 KiB of random bytes in each row. */
  public static GeneratedTable largeValues(long rows) {
    List<Field> fields =
        List.of(
            Field.bigint("id"),
            Field.integer(ALTERED_COLUMN),
            Field.json(JSON_COLUMN),
            Field.blob("image"));
    return keyedById("large_values", rows, fields, Shapes::largeRow);
  }

  private static Object[] largeRow(long id) {
    var random = new SplittableRandom(id);
    String events =
        random
            .longs(EVENTS_PER_DOCUMENT, 0, Long.MAX_VALUE)
            .mapToObj(
                event ->
                    "{\"at\": "
                        + event % 2_000_000_000
                        + ", \"ref\": \""
                        + HexFormat.of().toHexDigits(event)
                        + "\", \"tags\": ["
                        + event % 97
                        + "]}")
            .collect(joining(", ", "{\"events\": [", "]}"));
    byte[] image = new byte[BLOB_BYTES];
    random.nextBytes(image);
    return new Object[] {id, Noise.below(20, id), events, ByteBuffer.wrap(image)};
  }

  /** Random UUIDs as text, so that no file's key range is narrower than the table's. */
  public static GeneratedTable textKeys(long rows) {
    return ordersWithKey(
        "text_keys",
        rows,
        List.of(Field.varchar("id", 36)),
        bounds(
            share ->
                "'" + HexFormat.of().toHexDigits((short) (0x10000 * share / PARTITIONS)) + "'"),
        number -> {
          var random = new SplittableRandom(number);
          return new Object[] {new UUID(random.nextLong(), random.nextLong()).toString()};
        });
  }

  /** Shop, order number as text, and line. */
  public static GeneratedTable compositeKeys(long rows) {
    return ordersWithKey(
        "composite_keys",
        rows,
        List.of(Field.integer("shop_id"), Field.varchar("order_no", 16), Field.integer("line_no")),
        List.of(),
        number -> {
          long order = number / LINES_PER_ORDER;
          return new Object[] {
            (int) (order % SHOPS), "SO-" + (10_000_000 + order), (int) (number % LINES_PER_ORDER)
          };
        });
  }

  /** 99% of the keys lie in the first 1% of the range. */
  public static GeneratedTable skewed(long rows) {
    long dense = rows * 99 / 100;
    LongUnaryOperator id = number -> number <= dense ? number : dense + (number - dense) * 99 * 99;
    return ordersWithKey(
        "skewed",
        rows,
        List.of(Field.bigint("id")),
        bounds(share -> Long.toString(id.applyAsLong(rows * share / PARTITIONS))),
        number -> new Object[] {id.applyAsLong(number)});
  }

  /** Orders keyed by an ObjectId, with times in the milliseconds that BSON has. */
  public static GeneratedTable documents(long rows) {
    GeneratedTable orders =
        ordersWithKey(
            "documents",
            rows,
            List.of(Field.varchar("_id", 24)),
            List.of(),
            number ->
                new Object[] {
                  HexFormat.of().toHexDigits((int) (1_600_000_000 + number / 10))
                      + HexFormat.of().toHexDigits(number)
                });
    int createdAt = orders.indexOf("created_at");
    return new GeneratedTable(
        orders.name(),
        orders.range(),
        orders.fields(),
        orders.key(),
        orders.keyBounds(),
        number -> {
          Object[] row = orders.row(number);
          row[createdAt] = ((LocalDateTime) row[createdAt]).truncatedTo(ChronoUnit.MILLIS);
          return row;
        });
  }

  /** The reference table cut into tables of 10,000 rows. */
  public static List<GeneratedTable> fleet(long tables) {
    return new Range(1, tables * FLEET_TABLE_ROWS)
        .pieces(FLEET_TABLE_ROWS).stream()
            .map(range -> Orders.table("orders_" + range.last() / FLEET_TABLE_ROWS, range))
            .toList();
  }

  private static GeneratedTable keyedById(
      String name, long rows, List<Field> fields, LongFunction<Object[]> generator) {
    return new GeneratedTable(
        name, new Range(1, rows), fields, List.of("id"), List.of(), generator);
  }

  private static GeneratedTable ordersWithKey(
      String name, long rows, List<Field> key, List<String> bounds, LongFunction<Object[]> keyOf) {
    List<Field> fields = new ArrayList<>(key);
    fields.addAll(Orders.FIELDS.subList(1, Orders.FIELDS.size()));
    return new GeneratedTable(
        name,
        new Range(1, rows),
        fields,
        key.stream().map(Field::name).toList(),
        bounds,
        number -> ArrayUtils.addAll(keyOf.apply(number), ArrayUtils.remove(Orders.row(number), 0)));
  }

  private static List<String> bounds(IntFunction<String> endOfShare) {
    return IntStream.range(1, PARTITIONS).mapToObj(endOfShare).toList();
  }
}
