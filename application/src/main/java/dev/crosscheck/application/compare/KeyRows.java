package dev.crosscheck.application.compare;

import dev.crosscheck.application.block.Entry;
import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.KeyHistory;
import org.jspecify.annotations.Nullable;

/** All that one pass brought together for one key. */
final class KeyRows {
  final KeyBytes key;
  final SideRows source = new SideRows();
  final SideRows target = new SideRows();
  boolean wanted;
  boolean listed;
  private @Nullable ByteReader history;

  KeyRows(KeyBytes key) {
    this.key = key;
  }

  void add(Entry entry, ComparisonPlan plan) {
    if (entry.has(Entry.WANTED)) {
      wanted = true;
      listed |= !entry.has(Entry.GUESSED);
      history = entry.hasPayload() ? entry.payload() : null;
    } else if (entry.has(Entry.TARGET)) {
      target.add(entry, plan.target().version().size());
    } else {
      source.add(entry, plan.source().version().size());
    }
  }

  SideRows on(Role role) {
    return role.pick(source, target);
  }

  KeyHistory history() {
    return history == null ? KeyHistory.EMPTY : KeyHistory.readFrom(history.duplicate());
  }
}
