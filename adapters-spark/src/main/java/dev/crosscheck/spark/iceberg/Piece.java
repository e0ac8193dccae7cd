package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.Map;

/**
 * A part of a data file, with what it takes to tell its live rows.
 *
 * @param constants by field ID, the values that the file's partition gives every row
 * @param rows about how many
 */
record Piece(StoredFile file, Span span, long rows, Map<Integer, Value> constants, Deletes deletes)
    implements Serializable {}
