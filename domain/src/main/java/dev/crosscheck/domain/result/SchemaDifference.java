package dev.crosscheck.domain.result;

import java.io.Serializable;
import java.util.List;

/** The columns that only the source has, and those that only the target has. */
public record SchemaDifference(List<String> missingInTarget, List<String> extraInTarget)
    implements Serializable {
  public SchemaDifference {
    missingInTarget = List.copyOf(missingInTarget);
    extraInTarget = List.copyOf(extraInTarget);
  }
}
