package dev.crosscheck.domain.job;

import dev.crosscheck.domain.error.CheckException;
import java.util.List;

/** A row is a tombstone if its column, dotted for nested, holds one of the values. */
public record SoftDelete(String column, List<String> values) {
  public SoftDelete {
    values = List.copyOf(values);
    if (values.isEmpty()) {
      throw new CheckException("softDelete.values is empty; list the values that mark a delete");
    }
  }
}
