package dev.crosscheck.application.job;

import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.job.Mode;

/** What to compare, and how. */
public record Job(
    String name,
    Side source,
    Side target,
    CompareSettings compare,
    Mode mode,
    Disclosure disclosure) {

  /** A full scan with every default. */
  public static Job of(String name, Side source, Side target) {
    return new Job(
        name, source, target, CompareSettings.DEFAULTS, Mode.DEFAULTS, Disclosure.DEFAULTS);
  }
}
