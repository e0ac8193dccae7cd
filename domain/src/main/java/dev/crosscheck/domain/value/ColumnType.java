package dev.crosscheck.domain.value;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * What a column holds, as far as the equality rules need to know.
 *
 * @param name the database's own word for the type, for messages
 * @param scale digits after the point, of an exact number (-1 if it varies) or of seconds
 * @param children a struct's fields, or an array's one element
 */
public record ColumnType(Family family, String name, int scale, List<Column> children)
    implements Serializable {

  /** Each family's comment names the values that a reader gives for it, beside NULL. */
  public enum Family {
    /** Bool. */
    BOOLEAN,
    /** Int, or Decimal past 64 signed bits. YEAR is one too. */
    INTEGER,
    /** Int or Decimal; Float64 for NaN and the infinities. */
    DECIMAL,
    /** Float32. */
    FLOAT,
    /** Float64. */
    DOUBLE,
    /** The unsigned number that the bits spell. */
    BITS,
    /** Text. ENUM and SET give their labels. */
    TEXT,
    /** Text of a CHAR(n), without the padding. */
    PADDED_TEXT,
    /** Json. */
    JSON,
    /** Bytes. */
    BYTES,
    /** Bytes: SRID, then WKB. */
    GEOMETRY,
    /** Uuid. */
    UUID,
    /** ObjectId. */
    OBJECT_ID,
    /** Date or OffCalendar. */
    DATE,
    /** Timestamp or OffCalendar, with or without a zone. */
    TIMESTAMP,
    /** Time. */
    TIME,
    /** Interval. */
    INTERVAL,
    /** Array. */
    ARRAY,
    /** Struct with the declared fields. */
    STRUCT,
    /** Whatever each row holds: a document's field, or a map. */
    ANY,
    /** Cannot be read; the column must be excluded. */
    UNSUPPORTED
  }

  public ColumnType {
    children = List.copyOf(children);
  }

  public static ColumnType of(Family family) {
    int scale =
        switch (family) {
          case TIMESTAMP, TIME -> 6;
          case DECIMAL -> -1;
          default -> 0;
        };
    return of(family, family.name().toLowerCase(Locale.ROOT).replace('_', ' '), scale);
  }

  public static ColumnType of(Family family, String name, int scale) {
    return new ColumnType(family, name, scale, List.of());
  }

  public static ColumnType arrayOf(ColumnType element) {
    String name = "array<" + element.name() + ">";
    return new ColumnType(Family.ARRAY, name, 0, List.of(new Column("element", element)));
  }

  public static ColumnType structOf(List<Column> fields) {
    return new ColumnType(Family.STRUCT, "struct", 0, fields);
  }

  public ColumnType element() {
    return children.get(0).type();
  }

  public boolean is(Family... families) {
    for (Family candidate : families) {
      if (candidate == family) {
        return true;
      }
    }
    return false;
  }
}
