package dev.crosscheck.domain.cause;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.equality.Conversion;
import dev.crosscheck.domain.result.DamagePattern;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.domain.value.ValueTypes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source value and a target value that differ, and the patterns of damage that fit them. */
final class Difference {
  private static final byte[] PLACEHOLDER = "__debezium_unavailable_value".getBytes(UTF_8);
  private static final List<Charset> MISTAKEN_FOR_UTF_8 =
      List.of(ISO_8859_1, Charset.forName("windows-1252"));
  private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);
  private static final int LARGEST_SCALE = 400;

  private final Value source;
  private final Value target;
  private final ColumnType type;

  // As numbers, a time as seconds; null for other kinds.
  private final @Nullable BigDecimal from;
  private final @Nullable BigDecimal to;

  Difference(ColumnType common, Value source, Value target) {
    this.type = common.is(Family.ANY) ? ValueTypes.of(source) : common;
    this.source = type.is(Family.JSON) ? source : Conversion.toward(type, source);
    this.target = type.is(Family.JSON) ? target : Conversion.toward(type, target);
    this.from = magnitude(this.source);
    this.to = magnitude(this.target);
  }

  boolean isTime() {
    return type.is(Family.DATE, Family.TIMESTAMP, Family.TIME);
  }

  /** The target less the source, a time in seconds; null where they are not both such. */
  @Nullable BigDecimal offset() {
    return from == null || to == null ? null : to.subtract(from).stripTrailingZeros();
  }

  boolean fits(DamagePattern pattern) {
    return switch (pattern) {
      case UNAVAILABLE_PLACEHOLDER ->
          target instanceof Value.ByteString text && Arrays.equals(text.bytes(), PLACEHOLDER);
      case NULL_IN_TARGET -> target == Value.NULL;
      case DEFAULT_FOR_NULL -> source == Value.NULL;
      case WRAPPED -> from != null && to != null && !isTime() && wraps(from, to);
      case GARBLED_TEXT -> isGarbled();
      case TRUNCATED -> isCutShort() || losesDigits(truncation());
      case ROUNDED -> losesDigits(RoundingMode.HALF_UP) || isNearestFloating();
      case CONSTANT_OFFSET -> false; // Takes more than one difference to tell.
    };
  }

  // Before 1970, dropping a timestamp's digits moves it away from zero.
  private RoundingMode truncation() {
    return type.is(Family.TIMESTAMP, Family.DATE) ? RoundingMode.FLOOR : RoundingMode.DOWN;
  }

  private static boolean wraps(BigDecimal from, BigDecimal to) {
    if (from.scale() > 0 || to.scale() > 0) {
      return false;
    }
    BigInteger distance = from.subtract(to).toBigInteger().abs();
    int bits = distance.getLowestSetBit();
    boolean flipsSign = from.signum() * to.signum() < 0 && distance.bitCount() == 1;
    return bits >= Integer.SIZE || (flipsSign && bits > 0 && bits % Byte.SIZE == 0);
  }

  private boolean isGarbled() {
    if (!(source instanceof Value.ByteString was && target instanceof Value.ByteString is)
        || type.is(Family.BYTES, Family.GEOMETRY)) {
      return false;
    }
    String before = ValueText.of(source);
    String after = ValueText.of(target);
    for (Charset charset : MISTAKEN_FOR_UTF_8) {
      if (new String(was.bytes(), charset).equals(after)
          || new String(is.bytes(), charset).equals(before)) {
        return true;
      }
    }
    return (after.contains("?") || after.contains("\uFFFD"))
        && before.length() < was.bytes().length
        && asciiOnly(before).equals(asciiOnly(after));
  }

  private static String asciiOnly(String text) {
    return text.replaceAll("[?\\P{ASCII}]", "");
  }

  private boolean isCutShort() {
    return source instanceof Value.ByteString was
        && target instanceof Value.ByteString is
        && is.bytes().length > 0
        && Arrays.mismatch(was.bytes(), is.bytes()) == is.bytes().length;
  }

  private boolean losesDigits(RoundingMode mode) {
    if (from == null || to == null) {
      return false;
    }
    if (isTime() && mode == RoundingMode.FLOOR) {
      BigDecimal midnight = from.divide(SECONDS_PER_DAY, 0, mode).multiply(SECONDS_PER_DAY);
      if (midnight.compareTo(to) == 0) {
        return true;
      }
    }
    int kept = to.stripTrailingZeros().scale();
    int scale = type.is(Family.FLOAT) && to.precision() > 4 ? kept : Math.max(0, kept);
    return from.setScale(scale, mode).compareTo(to) == 0;
  }

  private boolean isNearestFloating() {
    return from != null
        && ((target instanceof Value.Float64 wide && from.doubleValue() == wide.value())
            || (target instanceof Value.Float32 narrow && from.floatValue() == narrow.value()));
  }

  private static @Nullable BigDecimal magnitude(Value value) {
    if (TemporalText.dateAsMidnight(value) instanceof Value.Timestamp at) {
      return BigDecimal.valueOf(at.epochSecond()).add(BigDecimal.valueOf(at.nano(), 9));
    } else if (value instanceof Value.Time time) {
      return BigDecimal.valueOf(time.nanos(), 9);
    }
    BigDecimal number = Numbers.finite(value);
    return number == null || Math.abs(number.scale()) > LARGEST_SCALE ? null : number;
  }
}
