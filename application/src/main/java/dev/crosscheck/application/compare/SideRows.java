package dev.crosscheck.application.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.application.block.Entry;
import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.Digest;
import dev.crosscheck.domain.encoding.ValueDecoder;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.verdict.Holding;
import dev.crosscheck.domain.verdict.Judge;
import dev.crosscheck.domain.verdict.VersionOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One side's rows for one key, reduced as they arrive to those that count. */
final class SideRows {
  private long rows;
  private long digestHigh;
  private long digestLow;
  private @Nullable ByteReader values;
  private @Nullable List<Lineage> lineages;

  /** One version of a key. Its values are decoded only if they are needed. */
  private record Version(boolean live, Digest digest, @Nullable ByteReader values) {}

  /** The newest versions of one stored key on one shard: more than one only if they tie. */
  private static final class Lineage {
    final long id;
    final List<Version> newest = new ArrayList<>(1);
    List<Value> order = List.of();
    @Nullable String failure;

    Lineage(long id) {
      this.id = id;
    }
  }

  void add(Entry entry, int versionColumns) {
    ByteReader payload = entry.payload();
    ByteReader shipped = entry.has(Entry.WITH_VALUES) ? payload : null;
    if (versionColumns == 0) {
      count(Digest.readFrom(payload), shipped);
      return;
    }
    Lineage lineage = lineage(payload.readLong());
    List<Value> order = ValueDecoder.readAll(payload, versionColumns);
    int age = lineage.order.isEmpty() ? 1 : VersionOrder.compare(order, lineage.order);
    if (age > 0) {
      lineage.order = order;
      lineage.newest.clear();
      lineage.failure = null;
    }
    if (age >= 0 && entry.has(Entry.FAILED)) {
      lineage.failure = new String(payload.readBytes(), UTF_8);
    } else if (age >= 0) {
      boolean live = !entry.has(Entry.DEAD);
      lineage.newest.add(new Version(live, live ? Digest.readFrom(payload) : Digest.NONE, shipped));
    }
  }

  long rows() {
    return rows;
  }

  /** Whether several versions tie for newest, so that only whole rows can tell if they agree. */
  boolean hasTie() {
    return lineages != null && lineages.stream().anyMatch(lineage -> lineage.newest.size() > 1);
  }

  /** Turns the newest versions into live rows. It is called once, after the last row came. */
  void settle(Role role, Judge judge) {
    for (Lineage lineage : lineages == null ? List.<Lineage>of() : lineages) {
      if (lineage.failure != null) {
        throw new CheckException(lineage.failure);
      }
      Version first = null;
      boolean agree = true;
      for (Version version : lineage.newest) {
        if (first == null && version.live()) {
          first = version;
        }
        agree &= version.live() && first != null && same(first, version, role, judge);
      }
      // Versions that tie and disagree, or tie with a tombstone, are a duplicate.
      for (int copy = 0; first != null && copy < (agree ? 1 : 2); copy++) {
        count(agree ? lowestDigest(lineage) : Digest.NONE, first.values());
      }
    }
  }

  Holding digestOnly() {
    return rows == 0 ? Holding.NOTHING : new Holding(rows, new Digest(digestHigh, digestLow), null);
  }

  Holding withValues(ComparisonPlan plan) {
    return values == null
        ? digestOnly()
        : new Holding(rows, new Digest(digestHigh, digestLow), decode(values, plan));
  }

  private void count(Digest digest, @Nullable ByteReader shipped) {
    rows++;
    digestHigh += digest.high();
    digestLow += digest.low();
    values = shipped;
  }

  // The same whichever version came first, so that an unchanged key never looks changed.
  private static Digest lowestDigest(Lineage lineage) {
    Digest lowest = lineage.newest.get(0).digest();
    for (Version version : lineage.newest) {
      lowest = version.digest().high() < lowest.high() ? version.digest() : lowest;
    }
    return lowest;
  }

  private static boolean same(Version left, Version right, Role role, Judge judge) {
    return left.digest().equals(right.digest())
        || (left.values() != null
            && right.values() != null
            && judge
                .changedColumns(
                    role, decode(left.values(), judge.plan()), decode(right.values(), judge.plan()))
                .isEmpty());
  }

  private static List<Value> decode(ByteReader values, ComparisonPlan plan) {
    return ValueDecoder.readAll(values.duplicate(), plan.values().size());
  }

  private Lineage lineage(long id) {
    if (lineages == null) {
      lineages = new ArrayList<>(1);
    }
    for (Lineage lineage : lineages) {
      if (lineage.id == id) {
        return lineage;
      }
    }
    lineages.add(new Lineage(id));
    return lineages.get(lineages.size() - 1);
  }
}
