package dev.crosscheck.domain.result;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How one job of one run ended. It holds no secret.
 *
 * @param sourceTable null where the job file could not be read, as are the target and scan type
 * @param findings null where the comparison did not finish
 * @param error why there is no verdict; null where there is one
 * @param jobJson the effective job as a JSON object, without its secrets
 * @param recheckCommand the command that looks at the mismatched keys again
 */
public record CheckResult(
    String name,
    String runId,
    String toolVersion,
    Instant startedAt,
    Instant finishedAt,
    @Nullable String sourceTable,
    @Nullable String targetTable,
    @Nullable String scanType,
    @Nullable Findings findings,
    @Nullable String error,
    String jobJson,
    @Nullable String recheckCommand) {

  public Verdict verdict() {
    return findings == null || error != null ? Verdict.ERROR : findings.verdict();
  }
}
