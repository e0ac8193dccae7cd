package dev.crosscheck.domain.job;

import dev.crosscheck.domain.error.CheckException;
import java.io.Serializable;

/** How much of the tables a result may show. */
public record Disclosure(int sampleSize, boolean showKeys, boolean showValues)
    implements Serializable {
  public static final Disclosure DEFAULTS = new Disclosure(100, true, false);

  public Disclosure {
    if (sampleSize < 0 || sampleSize > 100_000) {
      throw new CheckException(
          "report.sampleSize is "
              + sampleSize
              + ", but must be from 0 to 100,000; the differences reporter lists every key");
    }
  }
}
