package dev.crosscheck.bootstrap.jobfile;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.domain.job.Mode;
import dev.crosscheck.domain.job.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reads a job's {@code mode}. */
final class ModeSection {
  private static final List<String> SCAN_TYPES =
      List.of("fullscan", "keybased", "limit", "incremental");

  private ModeSection() {}

  static Mode read(Fields fields, Instant now) {
    Scope scope = scope(fields, now);
    Optional<Duration> maxLag = fields.value("maxLag", Times::lag);
    Long maxInFlight =
        fields.value("maxInFlight", text -> Scalars.notNegative(Scalars.longInteger(text)));
    Duration timeout = fields.value("timeout", Times::duration);
    if (timeout != null && timeout.isZero()) {
      fields.fault("timeout", "must be more than zero; leave it out for no limit");
    }
    fields.map("sparkConfig", Fields::property);
    fields.rejectOthers();
    return new Mode(scope, maxLag == null ? null : maxLag.orElse(null), maxInFlight, timeout);
  }

  private static Scope scope(Fields fields, Instant now) {
    String type = fields.value("scanType", text -> Spelling.choose(text, SCAN_TYPES));
    String keys = fields.text("searchKeyPath");
    Integer rows = fields.value("limitNumber", Scalars::integer);
    String column = fields.text("changedColumn");
    Instant since = fields.value("since", text -> Times.since(text, now));
    if (!fields.has("scanType") && (keys != null || rows != null || since != null)) {
      // The default would scan the whole table, which is just what such a job means to avoid.
      fields.require(
          "scanType", "searchKeyPath needs keybased, limitNumber limit, and since incremental");
    }
    Scope scope =
        switch (requireNonNullElse(type, "fullscan")) {
          case "keybased" -> {
            fields.require("searchKeyPath", "name the file or folder that lists the keys");
            yield keys == null ? null : new Scope.ListedKeys(keys);
          }
          case "limit" -> {
            fields.require("limitNumber", "say how many of the newest rows to check");
            yield rows == null ? null : fields.attempt("limitNumber", () -> new Scope.Newest(rows));
          }
          case "incremental" -> {
            fields.require("changedColumn", "name the column that tells when a row changed");
            fields.require("since", "give a time, or a duration such as 24h");
            yield column == null || since == null ? null : new Scope.ChangedSince(column, since);
          }
          default -> null;
        };
    return requireNonNullElse(scope, new Scope.AllRows());
  }
}
