package dev.crosscheck.domain.job;

import java.io.Serializable;

/**
 * Text that must reach no output. It prints as stars, so a record that holds one is safe to log.
 */
public record Secret(String reveal) implements Serializable {
  public static final Secret NONE = new Secret("");

  @Override
  public String toString() {
    return "***";
  }
}
