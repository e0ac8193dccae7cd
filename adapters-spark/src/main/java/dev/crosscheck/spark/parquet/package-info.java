/**
 * Reads a Parquet column one page at a time, and only the pages that hold a wanted row. Parquet's
 * own file reader holds a whole row group, often 128 MB, for each task. Parquet's column reader
 * decodes the pages.
 *
 * <p>It builds on the copy of Parquet in Iceberg's runtime, which is the same under every Spark.
 */
package dev.crosscheck.spark.parquet;
