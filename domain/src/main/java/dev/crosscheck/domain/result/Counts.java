package dev.crosscheck.domain.result;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** How many keys are of each kind. */
public record Counts(
    long matched,
    long different,
    long missingInTarget,
    long extraInTarget,
    long duplicate,
    long inFlight) {

  public long of(Kind kind) {
    return switch (kind) {
      case MATCHED -> matched;
      case DIFFERENT -> different;
      case MISSING_IN_TARGET -> missingInTarget;
      case EXTRA_IN_TARGET -> extraInTarget;
      case DUPLICATE -> duplicate;
      case IN_FLIGHT -> inFlight;
    };
  }

  public long mismatches() {
    return different + missingInTarget + extraInTarget + duplicate;
  }

  public long total() {
    return matched + mismatches() + inFlight;
  }

  /** The percentage of settled keys that match; never 100.00 while one does not. */
  public BigDecimal accuracy() {
    if (mismatches() == 0) {
      return new BigDecimal("100.00");
    }
    return BigDecimal.valueOf(matched)
        .movePointRight(2)
        .divide(BigDecimal.valueOf(matched + mismatches()), 2, RoundingMode.HALF_UP)
        .min(new BigDecimal("99.99"));
  }
}
