package dev.crosscheck.report.database;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.text.Words;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An outcome as the columns of one row, and back. */
final class HistoryRow {
  static final List<String> COLUMNS =
      List.of(
          "name",
          "run_id",
          "tool_version",
          "started_at",
          "finished_at",
          "source_table",
          "target_table",
          "scan_type",
          "verdict",
          "total",
          "matched",
          "different",
          "missing_in_target",
          "extra_in_target",
          "duplicate",
          "in_flight",
          "accuracy",
          "cause");

  private static final int LONGEST_NAME = 255;

  private HistoryRow() {}

  /** In the order of {@link #COLUMNS}. */
  static List<@Nullable Object> values(Outcome outcome) {
    if (outcome.name().length() > LONGEST_NAME || outcome.runId().length() > LONGEST_NAME) {
      throw new CheckException(
          "The history keeps job names and run IDs of up to "
              + LONGEST_NAME
              + " characters; shorten the job's name or --run-id");
    }
    Counts counts = outcome.counts();
    List<@Nullable Object> values = new ArrayList<>();
    values.add(outcome.name());
    values.add(outcome.runId());
    values.add(fit(outcome.toolVersion(), LONGEST_NAME));
    values.add(time(outcome.startedAt()));
    values.add(time(outcome.finishedAt()));
    values.add(fit(outcome.sourceTable(), 1000));
    values.add(fit(outcome.targetTable(), 1000));
    values.add(outcome.scanType());
    values.add(outcome.verdict().label());
    values.add(counts == null ? null : counts.total());
    for (Kind kind : Kind.values()) {
      values.add(counts == null ? null : counts.of(kind));
    }
    values.add(counts == null ? null : counts.accuracy());
    values.add(fit(outcome.cause(), 4000));
    return values;
  }

  static Outcome read(ResultSet row) throws SQLException {
    Counts counts =
        row.getObject("total") == null
            ? null
            : new Counts(
                row.getLong("matched"),
                row.getLong("different"),
                row.getLong("missing_in_target"),
                row.getLong("extra_in_target"),
                row.getLong("duplicate"),
                row.getLong("in_flight"));
    return new Outcome(
        row.getString("name"),
        row.getString("run_id"),
        row.getString("tool_version"),
        row.getObject("started_at", OffsetDateTime.class).toInstant(),
        row.getObject("finished_at", OffsetDateTime.class).toInstant(),
        row.getString("source_table"),
        row.getString("target_table"),
        row.getString("scan_type"),
        verdict(row.getString("verdict")),
        counts,
        row.getString("cause"));
  }

  /** A verdict that this release does not know is no proof, so it reads as an error. */
  static Verdict verdict(String label) {
    return Stream.of(Verdict.values())
        .filter(known -> known.label().equals(label))
        .findFirst()
        .orElse(Verdict.ERROR);
  }

  static OffsetDateTime time(Instant time) {
    return time.truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
  }

  // PostgreSQL's text cannot hold NUL, and H2 counts a character past U+FFFF as two.
  private static @Nullable String fit(@Nullable String text, int width) {
    if (text == null) {
      return null;
    }
    String storable = text.replace('\0', ' ');
    return storable.length() <= width ? storable : Words.shorten(storable, width / 2);
  }
}
