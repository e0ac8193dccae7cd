package dev.crosscheck.domain.cause;

import dev.crosscheck.domain.result.DamagePattern;
import java.math.BigDecimal;

/** One line for each pattern of damage: the likely cause, then the fix. */
final class Hints {
  private static final BigDecimal QUARTER_HOUR = BigDecimal.valueOf(900);
  private static final BigDecimal WIDEST_ZONE_GAP = BigDecimal.valueOf(26 * 3600L);

  private Hints() {}

  static String of(DamagePattern pattern, boolean time) {
    return switch (pattern) {
      case UNAVAILABLE_PLACEHOLDER ->
          "Debezium's placeholder for an unchanged large value. Log full rows at the source.";
      case NULL_IN_TARGET ->
          time
              ? "NULL in the target. Backfill it, or for zero dates declare `zeroDate`."
              : "NULL in the target. If the column was added later, backfill it.";
      case DEFAULT_FOR_NULL ->
          "a default in place of NULL. Stop the converter or sink from filling in defaults.";
      case WRAPPED ->
          "wrapped around: the target's integer is too narrow. Widen it, and copy again.";
      case GARBLED_TEXT -> "garbled text: a wrong character set. Use UTF-8 all along the pipeline.";
      case TRUNCATED ->
          time
              ? "the target lost precision. Fix the writer, or declare `truncateTime`."
              : "cut short in the target. Widen the column, and copy again.";
      case ROUNDED ->
          time
              ? "rounded in the target. Give the column more digits of a second."
              : "rounded in the target. Use a more exact type, or declare a tolerance.";
      case CONSTANT_OFFSET ->
          "off by one constant amount. Fix the writer, or declare an `sql` translator.";
    };
  }

  static boolean isZoneOffset(BigDecimal seconds) {
    return seconds.remainder(QUARTER_HOUR).signum() == 0
        && seconds.abs().compareTo(WIDEST_ZONE_GAP) <= 0;
  }

  static String ofZone(BigDecimal seconds) {
    long minutes = Math.abs(seconds.longValue()) / 60;
    return "target is "
        + (minutes >= 60 ? minutes / 60 + " h " : "")
        + (minutes % 60 > 0 ? minutes % 60 + " min " : "")
        + (seconds.signum() > 0 ? "later" : "earlier")
        + ": a time zone. Fix the writer, or declare `timezone`.";
  }
}
