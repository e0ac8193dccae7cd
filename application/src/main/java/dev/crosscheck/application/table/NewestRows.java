package dev.crosscheck.application.table;

import dev.crosscheck.domain.value.Value;
import java.util.List;

/** The answer to {@link Table#newest}. */
public sealed interface NewestRows {
  /** The table has fewer rows than were asked for. */
  record All() implements NewestRows {}

  /** The ordering columns' values in the oldest of those rows. */
  record From(List<Value> oldest) implements NewestRows {}
}
