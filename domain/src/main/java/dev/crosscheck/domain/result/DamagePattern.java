package dev.crosscheck.domain.result;

/** A way in which pipelines damage values. Where several fit, the first one here is named. */
public enum DamagePattern {
  UNAVAILABLE_PLACEHOLDER("unavailablePlaceholder"),
  NULL_IN_TARGET("nullInTarget"),
  DEFAULT_FOR_NULL("defaultForNull"),
  WRAPPED("wrapped"),
  GARBLED_TEXT("garbledText"),
  TRUNCATED("truncated"),
  ROUNDED("rounded"),
  CONSTANT_OFFSET("constantOffset");

  private final String label;

  DamagePattern(String label) {
    this.label = label;
  }

  /** The name in results. */
  public String label() {
    return label;
  }
}
