package dev.crosscheck.domain.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one cell means, whichever database held it. Byte arrays are shared, not copied, since a scan
 * makes billions of values; nothing may change one that a value holds.
 */
public sealed interface Value extends Serializable {
  Value NULL = Null.SQL;

  /** An exact number in its one form: {@link Int} if it is whole and fits, else {@link Decimal}. */
  static Value number(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    boolean small = stripped.scale() <= 0 && stripped.precision() - (long) stripped.scale() <= 19;
    return small && stripped.toBigInteger().bitLength() < Long.SIZE
        ? new Int(stripped.longValue())
        : new Decimal(stripped);
  }

  /** The same as {@link #number(BigDecimal)}, but quicker. The scale is not negative. */
  static Value number(long unscaled, int scale) {
    while (scale > 0 && unscaled % 10 == 0) {
      unscaled /= 10;
      scale--;
    }
    return scale == 0 ? new Int(unscaled) : new Decimal(BigDecimal.valueOf(unscaled, scale));
  }

  /** The number that the 64 bits are when read without a sign. */
  static Value unsigned(long bits) {
    return bits >= 0 ? new Int(bits) : number(new BigDecimal(Long.toUnsignedString(bits)));
  }

  static Text text(String text) {
    return new Text(text.getBytes(UTF_8));
  }

  /** No value: SQL's NULL or an absent field, and apart from those the null of parsed JSON. */
  enum Null implements Value {
    SQL,
    JSON
  }

  record Bool(boolean value) implements Value {
    /** Reads true, false, 1 or 0, in any letter case; null for other text. */
    public static @Nullable Bool parse(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "true", "1" -> new Bool(true);
        case "false", "0" -> new Bool(false);
        default -> null;
      };
    }
  }

  record Int(long value) implements Value {}

  /** Made by {@link Value#number}, which keeps equal numbers in one form. */
  record Decimal(BigDecimal value) implements Value {}

  record Float32(float value) implements Value {
    public Float32 {
      value += 0.0f; // Turns -0.0 into 0.0.
    }
  }

  record Float64(double value) implements Value {
    public Float64 {
      value += 0.0; // Turns -0.0 into 0.0.
    }
  }

  /** A value that is a string of bytes. */
  abstract sealed class ByteString implements Value {
    private static final long serialVersionUID = 1;
    private final byte[] bytes;

    ByteString(byte[] bytes) {
      this.bytes = bytes;
    }

    public final byte[] bytes() {
      return bytes;
    }

    @Override
    public final boolean equals(Object other) {
      return other instanceof ByteString that
          && getClass() == that.getClass()
          && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public final int hashCode() {
      return Arrays.hashCode(bytes);
    }

    @Override
    public final String toString() {
      return getClass().getSimpleName() + "[" + ValueText.of(this) + "]";
    }
  }

  /** Text in UTF-8, as most readers get it. */
  final class Text extends ByteString {
    public Text(byte[] utf8) {
      super(utf8);
    }

    public String string() {
      return new String(bytes(), UTF_8);
    }

    /** Without the spaces that pad a CHAR(n). */
    public Text unpadded() {
      int length = bytes().length;
      while (length > 0 && bytes()[length - 1] == ' ') {
        length--;
      }
      return length == bytes().length ? this : new Text(Arrays.copyOf(bytes(), length));
    }
  }

  /** JSON text in UTF-8, not yet parsed and maybe not valid. */
  final class Json extends ByteString {
    public Json(byte[] utf8) {
      super(utf8);
    }
  }

  /** Bytes. A geometry is its SRID in four little-endian bytes, then its WKB. */
  final class Bytes extends ByteString {
    public Bytes(byte[] bytes) {
      super(bytes);
    }
  }

  /** MongoDB's twelve-byte identifier. */
  final class ObjectId extends ByteString {
    public ObjectId(byte[] bytes) {
      super(bytes);
    }
  }

  record Uuid(UUID value) implements Value {}

  /** Days since 1970-01-01, in the Gregorian calendar for all years. */
  record Date(long epochDay) implements Value {}

  /** An instant, or a wall-clock time read as if in UTC. */
  record Timestamp(long epochSecond, int nano) implements Value {
    public static Timestamp ofMicros(long micros) {
      return new Timestamp(
          Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000);
    }

    public static Timestamp of(Instant instant) {
      return new Timestamp(instant.getEpochSecond(), instant.getNano());
    }

    public static Timestamp of(LocalDateTime wallClock) {
      return of(wallClock.toInstant(ZoneOffset.UTC));
    }

    public LocalDateTime wallClock() {
      return LocalDateTime.ofEpochSecond(epochSecond, nano, ZoneOffset.UTC);
    }
  }

  /**
   * A date that the calendar lacks: a zero date, February 30, or infinity. Made by {@link
   * TemporalText}, which gives each one spelling.
   */
  record OffCalendar(String text) implements Value {}

  /** A time of day, or MySQL's signed span of up to 838 hours. */
  record Time(long nanos) implements Value {}

  record Interval(int months, int days, long nanos) implements Value {}

  record Array(List<Value> elements) implements Value {
    public Array {
      elements = List.copyOf(elements);
    }
  }

  /** A struct, document or map. Neither the order of its fields nor a NULL one counts. */
  record Struct(Map<String, Value> fields) implements Value {
    public Struct {
      fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
    }

    /** The fields that are not NULL, by name. */
    public SortedMap<String, Value> present() {
      SortedMap<String, Value> present = new TreeMap<>(fields);
      present.values().removeIf(value -> value == NULL);
      return present;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Struct that && present().equals(that.present());
    }

    @Override
    public int hashCode() {
      return present().hashCode();
    }

    public Value field(String name) {
      return fields.getOrDefault(name, NULL);
    }
  }

  /**
   * A value that equals only its like, with the same tag and content: a BSON regular expression,
   * say, or a value that does not convert to its declared type.
   */
  record Tagged(String tag, Value content) implements Value {}
}
