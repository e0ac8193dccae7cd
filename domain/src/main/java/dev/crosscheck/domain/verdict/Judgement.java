package dev.crosscheck.domain.verdict;

import dev.crosscheck.domain.result.Kind;
import java.util.List;

/**
 * The verdict on one key, or on all copies of one row of a table without a key.
 *
 * @param count 1 for a key, and 0 if neither side has it; without a key, rows of this kind
 * @param alsoMatched without a key: the copies that paired up beside the surplus
 * @param columns the places, among the plan's values, of those that differ
 */
public record Judgement(Kind kind, long count, long alsoMatched, List<Integer> columns) {
  public static final Judgement ABSENT = matched(0);
  public static final Judgement MATCHED = matched(1);

  public Judgement {
    columns = List.copyOf(columns);
  }

  public static Judgement matched(long count) {
    return new Judgement(Kind.MATCHED, count, 0, List.of());
  }

  public static Judgement of(Kind kind) {
    return new Judgement(kind, 1, 0, List.of());
  }

  public static Judgement different(List<Integer> columns) {
    return new Judgement(Kind.DIFFERENT, 1, 0, columns);
  }

  public boolean agrees() {
    return kind == Kind.MATCHED;
  }
}
