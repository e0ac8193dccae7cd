/**
 * Reads Parquet columns without repetition straight into values, and touches only the pages that
 * hold a wanted row. Parquet's own reader loads and decompresses every page of a row group.
 *
 * <p>It builds on the copy of Parquet in Iceberg's runtime, which is the same under every Spark.
 */
package dev.crosscheck.spark.parquet;
