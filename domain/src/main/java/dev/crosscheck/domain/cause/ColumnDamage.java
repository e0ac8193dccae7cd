package dev.crosscheck.domain.cause;

import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.DamagePattern;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Counts one column's differences, and finds the pattern that most of them share. */
public final class ColumnDamage implements Serializable {
  private static final long serialVersionUID = 1;

  // Keys reach a task in hash order, so the first few thousand are a fair sample.
  private static final int EXAMINED_PER_TASK = 20_000;
  private static final int OFFSETS_TRACKED = 100;

  private final Map<DamagePattern, Long> fitting = new EnumMap<>(DamagePattern.class);
  private final Map<BigDecimal, Long> offsets = new HashMap<>();
  private long different;
  private long examined;
  private boolean time;

  public void add(ColumnType common, Value source, Value target) {
    different++;
    if (examined >= EXAMINED_PER_TASK) {
      return;
    }
    examined++;
    Difference difference = new Difference(common, source, target);
    time |= difference.isTime();
    for (DamagePattern pattern : DamagePattern.values()) {
      if (difference.fits(pattern)) {
        fitting.merge(pattern, 1L, Long::sum);
      }
    }
    BigDecimal offset = difference.offset();
    if (offset != null) {
      countOffset(offset, 1L);
    }
  }

  public void addAll(ColumnDamage other) {
    different += other.different;
    examined += other.examined;
    time |= other.time;
    other.fitting.forEach((pattern, count) -> fitting.merge(pattern, count, Long::sum));
    other.offsets.forEach(this::countOffset);
  }

  private void countOffset(BigDecimal offset, Long count) {
    if (offsets.size() < OFFSETS_TRACKED || offsets.containsKey(offset)) {
      offsets.merge(offset, count, Long::sum);
    }
  }

  public ColumnFinding finding(String name) {
    DamagePattern best = null;
    long most = examined / 2;
    for (Map.Entry<DamagePattern, Long> entry : fitting.entrySet()) {
      if (entry.getValue() > most) {
        best = entry.getKey();
        most = entry.getValue();
      }
    }
    if (best != null) {
      return new ColumnFinding(name, different, best, Hints.of(best, time));
    }
    for (Map.Entry<BigDecimal, Long> entry : offsets.entrySet()) {
      boolean zone = time && Hints.isZoneOffset(entry.getKey());
      // Any two numbers are some distance apart, so one difference alone shows no pattern.
      if (entry.getValue() > most && (zone || entry.getValue() > 1)) {
        DamagePattern pattern = DamagePattern.CONSTANT_OFFSET;
        String hint = zone ? Hints.ofZone(entry.getKey()) : Hints.of(pattern, time);
        return new ColumnFinding(name, different, pattern, hint);
      }
    }
    return new ColumnFinding(name, different, null, null);
  }
}
