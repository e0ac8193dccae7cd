package dev.crosscheck.domain.result;

import org.jspecify.annotations.Nullable;

/**
 * A column that differs, by its source name.
 *
 * @param hint one line that names the likely cause and its fix, and shows no value
 */
public record ColumnFinding(
    String name, long different, @Nullable DamagePattern pattern, @Nullable String hint) {}
