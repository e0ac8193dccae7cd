package dev.crosscheck.application.report;

import org.jspecify.annotations.Nullable;
import dev.crosscheck.application.job.ReportSettings;

/**
 * Where one job's reports go.
 *
 * @param folder {@code DIR/<name>} as a path or a Hadoop URI; null without {@code --output}
 */
public record Destination(ReportSettings settings, @Nullable String folder) {}
