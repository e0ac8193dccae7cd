package dev.crosscheck.application.report;

import dev.crosscheck.application.job.ReportSettings;
import org.jspecify.annotations.Nullable;

/**
 * Where one job's reports go.
 *
 * @param folder {@code DIR/<name>} as a path or a Hadoop URI; null without {@code --output}
 */
public record Destination(ReportSettings settings, @Nullable String folder) {}
