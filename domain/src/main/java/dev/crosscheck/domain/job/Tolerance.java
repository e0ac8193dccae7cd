package dev.crosscheck.domain.job;

import dev.crosscheck.domain.error.CheckException;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** How far two numbers may be apart: by an amount, or by a share of the larger magnitude. */
public record Tolerance(@Nullable BigDecimal absolute, @Nullable BigDecimal relative)
    implements Serializable {
  public Tolerance {
    BigDecimal amount = absolute != null ? absolute : relative;
    if (amount == null || amount.signum() < 0 || (absolute != null && relative != null)) {
      throw new CheckException(
          "A tolerance has either \"absolute\" or \"relative\", with a number that is not negative");
    }
  }

  public boolean covers(BigDecimal left, BigDecimal right) {
    BigDecimal allowed =
        relative != null ? relative.multiply(left.abs().max(right.abs())) : absolute;
    return left.subtract(right).abs().compareTo(allowed) <= 0;
  }
}
