package dev.crosscheck.report.text;

import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.DamagePattern;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Gap;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words for kinds, keys and damaged columns. */
public final class MismatchText {
  private static final int CONTEXT = 12;

  private MismatchText() {}

  public static String kind(Kind kind) {
    return switch (kind) {
      case MISSING_IN_TARGET -> "missing in target";
      case EXTRA_IN_TARGET -> "extra in target";
      case IN_FLIGHT -> "in flight";
      case MATCHED, DIFFERENT, DUPLICATE -> kind.label();
    };
  }

  /** Such as {@code shop=3, id=17}; empty where keys are not shown. */
  public static String key(Sample sample) {
    return sample.key().entrySet().stream()
        .map(part -> part.getKey() + "=" + part.getValue())
        .collect(Collectors.joining(", "));
  }

  /** Where to find keys of a kind: their gaps, or one of them. */
  public static String example(Findings findings, Kind kind) {
    List<Gap> gaps = findings.gaps();
    if (kind == Kind.MISSING_IN_TARGET && !gaps.isEmpty()) {
      boolean whole = gaps.get(0).keys() == findings.counts().missingInTarget();
      List<String> ranges =
          gaps.stream().limit(3).map(gap -> gap.first() + " to " + gap.last()).toList();
      return (whole ? "one gap: " : gaps.size() == 1 ? "longest gap: " : "longest gaps: ")
          + gaps.get(0).column()
          + " "
          + String.join(", ", ranges);
    }
    return findings.samples().stream()
        .filter(sample -> sample.kind() == kind && !sample.key().isEmpty())
        .findFirst()
        .map(
            sample ->
                (findings.counts().of(kind) > 1 ? "e.g. " : "") + Words.shorten(key(sample), 100))
        .orElse("");
  }

  public static String likelyCause(ColumnFinding column) {
    if (column.hint() != null) {
      return column.hint();
    }
    return column.pattern() == null ? "" : pattern(column.pattern());
  }

  static String pattern(DamagePattern pattern) {
    return switch (pattern) {
      case UNAVAILABLE_PLACEHOLDER -> "a placeholder";
      case NULL_IN_TARGET -> "NULL in the target";
      case DEFAULT_FOR_NULL -> "a default for NULL";
      case WRAPPED -> "wrapped around";
      case GARBLED_TEXT -> "garbled text";
      case TRUNCATED -> "truncated";
      case ROUNDED -> "rounded";
      case CONSTANT_OFFSET -> "constant offset";
    };
  }

  /** A value, told apart from NULL by its quotes; empty where the source has no such row. */
  public static String sourceValue(Sample sample, Sample.Cell cell, int most) {
    return value(cell.source(), cell.target(), sample.kind() == Kind.EXTRA_IN_TARGET, most);
  }

  public static String targetValue(Sample sample, Sample.Cell cell, int most) {
    return value(cell.target(), cell.source(), sample.kind() == Kind.MISSING_IN_TARGET, most);
  }

  /** Of a long value, the part in which it first departs from the other side's. */
  private static String value(
      @Nullable String value, @Nullable String other, boolean rowIsAbsent, int most) {
    if (value == null) {
      return rowIsAbsent ? "" : "NULL";
    }
    int departs = other == null ? -1 : Arrays.mismatch(value.toCharArray(), other.toCharArray());
    String part =
        departs < most - 3
            ? value
            : "..." + value.substring(value.offsetByCodePoints(departs, -CONTEXT));
    return '"' + Words.shorten(part, most) + '"';
  }
}
