package dev.crosscheck.benchmark.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The reference table: 14 columns of the types that a shop's orders usually have. */
public final class Orders {
  static final List<Field> FIELDS =
      List.of(
          Field.bigint("id"),
          Field.bigint("customer_id").required(),
          Field.varchar("status", 16).required(),
          Field.integer(GeneratedTable.ALTERED_COLUMN),
          Field.money("amount"),
          Field.real("discount"),
          Field.flag("is_gift"),
          Field.varchar("email", 80),
          Field.varchar("address", 200),
          Field.text("note"),
          Field.date("order_date"),
          Field.wallClock("created_at"),
          Field.instant("updated_at"),
          Field.json(GeneratedTable.JSON_COLUMN));

  static final LocalDateTime OPENING = LocalDateTime.parse("2020-01-01T00:00");
  private static final OffsetDateTime FIRST_UPDATE = OffsetDateTime.parse("2021-01-01T00:00Z");
  private static final List<String> STATUSES = List.of("NEW", "PAID", "SHIPPED", "CANCELLED");
  private static final List<String> CHANNELS = List.of("web", "ios", "android");

  private Orders() {}

  public static GeneratedTable table(long rows) {
    return table("orders", new Range(1, rows));
  }

  static GeneratedTable table(String name, Range range) {
    return new GeneratedTable(name, range, FIELDS, List.of("id"), List.of(), Orders::row);
  }

  static Object[] row(long id) {
    return new Object[] {
      id,
      (long) Noise.below(1_000_000, id),
      STATUSES.get(Noise.below(4, id + 1)),
      Noise.below(20, id + 2),
      BigDecimal.valueOf(Noise.below(10_000_000, id + 3), 2),
      Noise.below(1000, id + 4) / 1000.0,
      Noise.below(2, id + 5) == 1,
      "user" + Noise.crc32(id + 6) + "@example.com",
      Noise.below(999, id + 7) + " 서울특별시 " + Noise.hex("SHA-224", 32, id),
      id % 3 == 0 ? null : Noise.hex("SHA-384", 81, id + 1),
      LocalDate.from(OPENING).plusDays(Noise.below(2000, id + 8)),
      OPENING.plus(id * 7_000_000 + Noise.below(1_000_000, id), ChronoUnit.MICROS),
      updatedAt(id),
      attributes(id)
    };
  }

  public static OffsetDateTime updatedAt(long id) {
    return FIRST_UPDATE.plusSeconds(id * 5);
  }

  /** Spelt as MySQL and PostgreSQL print it: shorter member names first. */
  static String attributes(long id) {
    String items = Noise.below(100, id) + ", " + Noise.below(100, id + 1);
    String coupon = id % 5 == 0 ? '"' + Noise.hex("SHA-224", 32, id + 9) + '"' : "null";
    String channel = CHANNELS.get((int) (id % 3));
    return "{\"items\": ["
        + items
        + "], \"coupon\": "
        + coupon
        + ", \"channel\": \""
        + channel
        + "\"}";
  }
}
