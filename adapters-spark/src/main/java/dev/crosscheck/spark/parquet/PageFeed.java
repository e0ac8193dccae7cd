package dev.crosscheck.spark.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.iceberg.shaded.org.apache.parquet.bytes.BytesInput;
import org.apache.iceberg.shaded.org.apache.parquet.column.Encoding;
import org.apache.iceberg.shaded.org.apache.parquet.column.page.DataPage;
import org.apache.iceberg.shaded.org.apache.parquet.column.page.DataPageV1;
import org.apache.iceberg.shaded.org.apache.parquet.column.page.DataPageV2;
import org.apache.iceberg.shaded.org.apache.parquet.column.page.DictionaryPage;
import org.apache.iceberg.shaded.org.apache.parquet.column.page.PageReader;
import org.apache.iceberg.shaded.org.apache.parquet.format.DataPageHeader;
import org.apache.iceberg.shaded.org.apache.parquet.format.DataPageHeaderV2;
import org.apache.iceberg.shaded.org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Hands a column's pages to Parquet's and Iceberg's readers, but for those that hold no wanted row.
 */
final class PageFeed implements PageReader {
  private final Pages pages;
  private final long values;
  private final long end;
  private long firstRowOfPage;
  private long nextRow;

  PageFeed(Pages pages, long firstRow, long values) {
    this.pages = pages;
    this.values = values;
    this.end = firstRow + values;
    this.nextRow = firstRow;
  }

  /** The next page will be the one that holds this row. */
  void skipToward(long row) {
    nextRow = row;
  }

  /** Of the last page given. */
  long firstRowOfPage() {
    return firstRowOfPage;
  }

  long nextRow() {
    return nextRow;
  }

  @Override
  public long getTotalValueCount() {
    return values;
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      Pages.Page page = pages.dictionary();
      return page == null
          ? null
          : new DictionaryPage(BytesInput.from(bytes(page)), page.rows(), Encoding.PLAIN);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable DataPage readPage() {
    if (nextRow == end) {
      return null;
    }
    try {
      Pages.Page page = pages.holding(nextRow);
      firstRowOfPage = page.firstRow();
      nextRow = firstRowOfPage + page.rows();
      return page.header().getType() == PageType.DATA_PAGE ? firstForm(page) : secondForm(page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DataPage firstForm(Pages.Page page) throws IOException {
    DataPageHeader header = page.header().getData_page_header();
    return new DataPageV1(
        BytesInput.from(bytes(page)),
        page.rows(),
        page.size(),
        null,
        Encoding.valueOf(header.getRepetition_level_encoding().name()),
        Encoding.valueOf(header.getDefinition_level_encoding().name()),
        Encoding.valueOf(header.getEncoding().name()));
  }

  private DataPage secondForm(Pages.Page page) throws IOException {
    DataPageHeaderV2 header = page.header().getData_page_header_v2();
    byte[] bytes = bytes(page);
    int repetitions = header.getRepetition_levels_byte_length();
    int levels = repetitions + header.getDefinition_levels_byte_length();
    return DataPageV2.uncompressed(
        header.getNum_rows(),
        header.getNum_nulls(),
        page.rows(),
        BytesInput.from(bytes, 0, repetitions),
        BytesInput.from(bytes, repetitions, levels - repetitions),
        Encoding.valueOf(header.getEncoding().name()),
        BytesInput.from(bytes, levels, bytes.length - levels),
        null);
  }

  private byte[] bytes(Pages.Page page) throws IOException {
    byte[] bytes = new byte[page.size()];
    pages.read(page, bytes);
    return bytes;
  }
}
