package dev.crosscheck.spark.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.iceberg.shaded.org.apache.parquet.format.DataPageHeaderV2;
import org.apache.iceberg.shaded.org.apache.parquet.format.PageHeader;
import org.apache.iceberg.shaded.org.apache.parquet.format.PageLocation;
import org.apache.iceberg.shaded.org.apache.parquet.format.PageType;
import org.apache.iceberg.shaded.org.apache.parquet.format.Util;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.iceberg.shaded.org.apache.parquet.internal.hadoop.metadata.IndexReference;
import org.jspecify.annotations.Nullable;

/** Walks forward through the pages of one column of a row group. */
final class Pages {
  private final ParquetFile file;
  private final ColumnChunkMetaData chunk;
  private final long firstRow;
  private final ChunkStream window;
  private long nextPosition;
  private long nextRow;
  private @Nullable List<PageLocation> index;
  private int indexed;

  /** A page whose bytes are not read yet. Where values repeat, its rows count values. */
  record Page(PageHeader header, long position, long firstRow, int rows) {
    int size() {
      return header.getUncompressed_page_size();
    }
  }

  Pages(ParquetFile file, ColumnChunkMetaData chunk, long firstRow) {
    this.file = file;
    this.chunk = chunk;
    this.firstRow = firstRow;
    window = new ChunkStream(file, chunk.getStartingPos() + chunk.getTotalSize());
    nextPosition = chunk.getStartingPos();
    nextRow = firstRow;
  }

  @Nullable Page dictionary() throws IOException {
    window.seek(chunk.getStartingPos());
    PageHeader header = Util.readPageHeader(window);
    return header.getType() == PageType.DICTIONARY_PAGE
        ? new Page(header, window.position(), 0, header.getDictionary_page_header().getNum_values())
        : null;
  }

  /** The page that holds a row, which lies past all pages given so far. */
  Page holding(long row) throws IOException {
    if (row > nextRow) {
      jumpToward(row);
    }
    while (true) {
      window.seek(nextPosition);
      PageHeader header = Util.readPageHeader(window);
      Page page = new Page(header, window.position(), nextRow, rows(header));
      nextPosition = page.position() + Math.max(0, header.getCompressed_page_size());
      nextRow += page.rows();
      if (row < nextRow) {
        return page;
      }
    }
  }

  /** Puts the page, decompressed, at the start of an array. */
  void read(Page page, byte[] into) throws IOException {
    PageHeader header = page.header();
    window.seek(page.position());
    ByteBuffer stored = window.take(header.getCompressed_page_size());
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(stored.duplicate());
      if ((int) checksum.getValue() != header.getCrc()) {
        throw new IOException("a page does not match its checksum");
      }
    }
    CompressionCodecName codec = chunk.getCodec();
    int levels = 0;
    if (header.getType() == PageType.DATA_PAGE_V2) {
      // These keep their levels uncompressed.
      DataPageHeaderV2 data = header.getData_page_header_v2();
      levels = data.getRepetition_levels_byte_length() + data.getDefinition_levels_byte_length();
      stored.get(into, 0, levels);
      codec = data.isIs_compressed() ? codec : CompressionCodecName.UNCOMPRESSED;
    }
    file.decompress(codec, stored, ByteBuffer.wrap(into, levels, page.size() - levels));
  }

  /** Uses the column's page index, if it has one, to pass over pages without their headers. */
  private void jumpToward(long row) throws IOException {
    if (index == null) {
      IndexReference at = chunk.getOffsetIndexReference();
      index =
          at == null
              ? List.of()
              : Util.readOffsetIndex(file.read(at.getOffset(), at.getLength())).getPage_locations();
    }
    for (; indexed < index.size(); indexed++) {
      PageLocation page = index.get(indexed);
      long start = firstRow + page.getFirst_row_index();
      if (start > row) {
        return;
      }
      if (start > nextRow) {
        nextRow = start;
        nextPosition = page.getOffset();
      }
    }
  }

  private static int rows(PageHeader header) {
    return switch (header.getType()) {
      case DATA_PAGE -> header.getData_page_header().getNum_values();
      case DATA_PAGE_V2 -> header.getData_page_header_v2().getNum_values();
      default -> 0;
    };
  }
}
