package dev.crosscheck.spark.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.CatalogQuery;
import dev.crosscheck.spark.sql.ResultRows;
import java.io.Serializable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Moves values through JDBC 4.2's java.time calls, which know no default zone or calendar. */
final class JdbcValues {
  private static final long FIRST_SECOND = Instant.parse("-4712-01-01T00:00:00Z").getEpochSecond();
  private static final long LAST_SECOND = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

  private JdbcValues() {}

  static ResultRows.CellReader reader(ColumnType type) {
    boolean zoned = JdbcTypes.hasZone(type);
    return switch (type.family()) {
      case BOOLEAN -> (row, i) -> unlessNull(new Value.Bool(row.getBoolean(i)), row);
      case INTEGER, DECIMAL -> (row, i) -> orNull(row.getBigDecimal(i), Value::number);
      case FLOAT -> (row, i) -> unlessNull(new Value.Float32(row.getFloat(i)), row);
      case DOUBLE -> (row, i) -> unlessNull(new Value.Float64(row.getDouble(i)), row);
      case TEXT -> (row, i) -> orNull(row.getString(i), Value::text);
      case PADDED_TEXT -> (row, i) -> orNull(row.getString(i), text -> Value.text(text).unpadded());
      case JSON ->
          (row, i) -> orNull(row.getString(i), json -> new Value.Json(json.getBytes(UTF_8)));
      case BYTES -> (row, i) -> orNull(row.getBytes(i), Value.Bytes::new);
      case UUID -> (row, i) -> orNull(row.getObject(i, UUID.class), Value.Uuid::new);

      case DATE ->
          (row, i) ->
              orNull(row.getObject(i, LocalDate.class), date -> new Value.Date(date.toEpochDay()));
      case TIMESTAMP ->
          zoned
              ? (row, i) ->
                  orNull(
                      row.getObject(i, OffsetDateTime.class),
                      at -> Value.Timestamp.of(at.toInstant()))
              : (row, i) -> orNull(row.getObject(i, LocalDateTime.class), Value.Timestamp::of);
      case TIME ->
          zoned
              ? (row, i) ->
                  orNull(
                      row.getObject(i, OffsetTime.class),
                      at -> time(at.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime()))
              : (row, i) -> orNull(row.getObject(i, LocalTime.class), JdbcValues::time);
      case ARRAY -> JdbcValues::array;
      default ->
          (row, i) -> {
            throw new SQLException(
                "a value of type " + type.name() + " cannot be read; exclude its column", "0A000");
          };
    };
  }

  private static Value array(ResultSet row, int index) throws SQLException {
    java.sql.Array array = row.getArray(index);
    if (array == null) {
      return Value.NULL;
    }
    ResultSet elements = array.getResultSet();
    ResultRows.CellReader reader = reader(JdbcTypes.of(elements.getMetaData(), 2));
    return new Value.Array(CatalogQuery.list(elements, element -> reader.read(element, 2)));
  }

  private static Value time(LocalTime time) {
    return new Value.Time(time.toNanoOfDay());
  }

  private static <T> Value orNull(@Nullable T read, Function<T, Value> convert) {
    return read == null ? Value.NULL : convert.apply(read);
  }

  private static Value unlessNull(Value read, ResultSet row) throws SQLException {
    return row.wasNull() ? Value.NULL : read;
  }

  static @Nullable Serializable parameter(ColumnType type, Value value) {
    return switch (type.family()) {
      case INTEGER, DECIMAL -> number(type, value);
      case TEXT -> value instanceof Value.Text text ? text.string() : null;
      case BYTES -> value instanceof Value.Bytes bytes ? bytes.bytes() : null;
      case UUID -> value instanceof Value.Uuid uuid ? uuid.value() : null;
      case DATE ->
          TemporalText.midnightAsDate(value) instanceof Value.Date date && isInCalendar(date)
              ? LocalDate.ofEpochDay(date.epochDay())
              : null;
      case TIMESTAMP ->
          TemporalText.dateAsMidnight(value) instanceof Value.Timestamp at && isInCalendar(at)
              ? at.wallClock()
              : null;
      default -> null;
    };
  }

  private static @Nullable Serializable number(ColumnType type, Value value) {
    if (value instanceof Value.Int number) {
      return number.value();
    }
    return value instanceof Value.Decimal number
            && (type.scale() < 0 || number.value().scale() <= type.scale())
        ? number.value()
        : null;
  }

  private static boolean isInCalendar(Value value) {
    return TemporalText.dateAsMidnight(value) instanceof Value.Timestamp at
        && at.epochSecond() >= FIRST_SECOND
        && at.epochSecond() <= LAST_SECOND;
  }
}
