package dev.crosscheck.domain.equality;

/** Which side of a check. */
public enum Role {
  SOURCE,
  TARGET;

  public <T> T pick(T source, T target) {
    return this == SOURCE ? source : target;
  }

  public Role other() {
    return pick(TARGET, SOURCE);
  }

  /** The name in job files. */
  public String label() {
    return pick("source", "target");
  }
}
