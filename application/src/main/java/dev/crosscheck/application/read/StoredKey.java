package dev.crosscheck.application.read;

import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import java.util.Comparator;
import java.util.List;

/** A key, and its values as one side stores them. */
record StoredKey(KeyBytes key, List<Value> values) {
  static final Comparator<StoredKey> ORDER =
      Comparator.comparing(StoredKey::values, ValueOrder::compare);

  /** Adds the key to a list, unless the side cannot store it. */
  static void addTo(List<StoredKey> keys, KeyBytes key, ComparisonPlan plan, Role role) {
    List<Value> values = key.values(plan.key().size());
    for (int i = 0; i < values.size(); i++) {
      Value stored = plan.key().get(i).storedSpelling(role, values.get(i));
      if (stored == null) {
        return;
      }
      values.set(i, stored);
    }
    keys.add(new StoredKey(key, values));
  }

  static List<List<Value>> distinctValues(List<StoredKey> keys) {
    return keys.stream().map(StoredKey::values).distinct().toList();
  }
}
