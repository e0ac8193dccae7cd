package dev.crosscheck.domain.value;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a condition demands of one column. It never admits NULL. */
public sealed interface Restriction extends Serializable {
  String column();

  /** Both ends belong to it. It is open where the lower is NULL, or the upper is null. */
  record Between(String column, Value low, @Nullable Value high) implements Restriction {}

  record Among(String column, List<Value> values) implements Restriction {}
}
