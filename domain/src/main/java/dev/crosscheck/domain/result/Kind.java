package dev.crosscheck.domain.result;

/** What became of one key. */
public enum Kind {
  MATCHED("matched"),
  DIFFERENT("different"),
  MISSING_IN_TARGET("missingInTarget"),
  EXTRA_IN_TARGET("extraInTarget"),
  DUPLICATE("duplicate"),
  IN_FLIGHT("inFlight");

  private final String label;

  Kind(String label) {
    this.label = label;
  }

  /** The name in results. */
  public String label() {
    return label;
  }

  public boolean isMismatch() {
    return this != MATCHED && this != IN_FLIGHT;
  }
}
