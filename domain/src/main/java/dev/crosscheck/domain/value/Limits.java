package dev.crosscheck.domain.value;

import dev.crosscheck.domain.error.CheckException;

/**
 * Sizes, far above real use, past which a check refuses rather than runs out of memory or stack.
 */
public final class Limits {
  public static final int VALUE_BYTES = 64 << 20;
  public static final int NESTING = 200;

  private Limits() {}

  public static CheckException valueTooLarge() {
    return new CheckException(
        "a value is larger than the limit of 64 MiB; put its column in excludedColumns");
  }

  public static CheckException nestedTooDeeply() {
    return new CheckException(
        "a value nests deeper than the limit of 200 levels; put its column in excludedColumns");
  }
}
