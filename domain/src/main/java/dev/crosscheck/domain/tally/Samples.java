package dev.crosscheck.domain.tally;

import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.verdict.Judgement;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Keeps the mismatches with the lowest keys, and the lowest of each kind and column. So the choice
 * does not depend on how the work was split.
 */
final class Samples implements Serializable {
  private static final long serialVersionUID = 1;
  private static final List<Kind> KINDS = List.of(Kind.values());

  private enum ByKey implements Comparator<Value.Bytes> {
    ORDER;

    @Override
    public int compare(Value.Bytes left, Value.Bytes right) {
      return Arrays.compareUnsigned(left.bytes(), right.bytes());
    }
  }

  private record Candidate(Value.Bytes id, Sample sample) implements Serializable {}

  private final int size;
  private final NavigableMap<Value.Bytes, Sample> lowest = new TreeMap<>(ByKey.ORDER);

  /** By topic: each kind is a negative number, and each column its place. */
  private final Map<Integer, Candidate> examples = new TreeMap<>();

  Samples(int size) {
    this.size = size;
  }

  void offer(Value.Bytes id, Judgement judgement, Supplier<Sample> sample) {
    if (isAmongLowest(id)) {
      keep(id, sample.get());
    }
    offerExample(KINDS.indexOf(judgement.kind()) - KINDS.size(), id, sample);
    for (Integer column : judgement.columns()) {
      offerExample(column, id, sample);
    }
  }

  void addAll(Samples other) {
    other.lowest.forEach(this::keep);
    other.examples.forEach((topic, example) -> offerExample(topic, example.id(), example::sample));
  }

  List<Sample> chosen() {
    Map<Value.Bytes, Sample> chosen = new TreeMap<>(ByKey.ORDER);
    Set<String> coveredColumns = new HashSet<>();
    examples.forEach(
        (topic, example) -> {
          boolean addsColumn = coveredColumns.addAll(example.sample().columns());
          if (chosen.size() < size && (topic < 0 || addsColumn)) {
            chosen.put(example.id(), example.sample());
          }
        });
    lowest.forEach(
        (id, sample) -> {
          if (chosen.size() < size) {
            chosen.put(id, sample);
          }
        });
    return List.copyOf(chosen.values());
  }

  private boolean isAmongLowest(Value.Bytes id) {
    return lowest.size() < size || (size > 0 && ByKey.ORDER.compare(id, lowest.lastKey()) < 0);
  }

  private void keep(Value.Bytes id, Sample sample) {
    lowest.put(id, sample);
    if (lowest.size() > size) {
      lowest.pollLastEntry();
    }
  }

  private void offerExample(Integer topic, Value.Bytes id, Supplier<Sample> sample) {
    Candidate current = examples.get(topic);
    if (current == null || ByKey.ORDER.compare(id, current.id()) < 0) {
      examples.put(topic, new Candidate(id, sample.get()));
    }
  }
}
