package dev.crosscheck.spark.parquet;

import dev.crosscheck.domain.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.shaded.org.apache.parquet.column.ColumnDescriptor;
import org.apache.iceberg.shaded.org.apache.parquet.column.page.PageReadStore;
import org.apache.iceberg.shaded.org.apache.parquet.column.page.PageReader;
import org.apache.iceberg.shaded.org.apache.parquet.column.statistics.Statistics;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.ColumnPath;

/** A run of a file's rows, stored column by column. Rows go by their position in the file. */
public final class RowGroup implements PageReadStore {
  private final ParquetFile file;
  private final BlockMetaData block;
  private final long firstRow;
  private final Map<ColumnPath, ColumnChunkMetaData> chunks = new HashMap<>();

  /** What a column's statistics promise of its values. */
  public record Bounds(Value least, Value greatest, boolean mayHaveNulls) {}

  RowGroup(ParquetFile file, BlockMetaData block, long firstRow) {
    this.file = file;
    this.block = block;
    this.firstRow = firstRow;
    block.getColumns().forEach(chunk -> chunks.put(chunk.getPath(), chunk));
  }

  public long firstRow() {
    return firstRow;
  }

  public long endRow() {
    return firstRow + block.getRowCount();
  }

  /** The byte that decides which split of the file this group belongs to. */
  public long midpoint() {
    return block.getStartingPos() + block.getCompressedSize() / 2;
  }

  /** A column that lies in no list or map. Nothing is read until a value is asked for. */
  public FlatColumn column(ColumnDescriptor column, Decoding decoding) {
    return new FlatColumn(pages(column), column, decoding);
  }

  public Optional<Bounds> bounds(ColumnDescriptor column, Decoding decoding) {
    Statistics<?> statistics = chunk(column).getStatistics();
    if (statistics == null || !statistics.hasNonNullValue() || decoding == Decoding.INT96) {
      return Optional.empty();
    }
    ValueConverter values = new ValueConverter(column.getPrimitiveType(), decoding);
    return Optional.of(
        new Bounds(
            values.of(statistics.genericGetMin()),
            values.of(statistics.genericGetMax()),
            statistics.getNumNulls() != 0));
  }

  private PageFeed pages(ColumnDescriptor column) {
    ColumnChunkMetaData chunk = chunk(column);
    return new PageFeed(new Pages(file, chunk, firstRow), firstRow, chunk.getValueCount());
  }

  @Override
  public PageReader getPageReader(ColumnDescriptor column) {
    return pages(column);
  }

  @Override
  public long getRowCount() {
    return block.getRowCount();
  }

  @Override
  public Optional<Long> getRowIndexOffset() {
    return Optional.of(firstRow);
  }

  private ColumnChunkMetaData chunk(ColumnDescriptor column) {
    ColumnChunkMetaData chunk = chunks.get(ColumnPath.get(column.getPath()));
    if (chunk == null) {
      throw new IllegalStateException("A row group lacks the column " + column);
    }
    return chunk;
  }
}
