package dev.crosscheck.domain.result;

/** How a check ended, from best to worst. */
public enum Verdict {
  CONSISTENT("consistent", 0),
  INCONSISTENT("inconsistent", 1),
  ERROR("error", 2);

  private final String label;
  private final int exitCode;

  Verdict(String label, int exitCode) {
    this.label = label;
    this.exitCode = exitCode;
  }

  public String label() {
    return label;
  }

  public int exitCode() {
    return exitCode;
  }
}
