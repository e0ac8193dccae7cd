package dev.crosscheck.domain.error;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Gathers the faults of a job, so that the user can mend them all at once. */
public final class Problems {
  private final Set<String> messages = new LinkedHashSet<>();

  public void add(String message) {
    messages.add(message);
  }

  /** Runs a step, and notes its failure instead of throwing it. */
  public <T> Optional<T> attempt(Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (CheckException e) {
      add(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  public void throwIfAny() {
    if (!messages.isEmpty()) {
      throw new CheckException(String.join("\n", messages));
    }
  }
}
