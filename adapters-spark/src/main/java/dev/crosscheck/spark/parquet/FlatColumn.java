package dev.crosscheck.spark.parquet;

import dev.crosscheck.domain.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.LongFunction;
import org.apache.iceberg.shaded.org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.iceberg.shaded.org.apache.parquet.bytes.BytesUtils;
import org.apache.iceberg.shaded.org.apache.parquet.column.ColumnDescriptor;
import org.apache.iceberg.shaded.org.apache.parquet.column.Encoding;
import org.apache.iceberg.shaded.org.apache.parquet.column.ValuesType;
import org.apache.iceberg.shaded.org.apache.parquet.column.values.ValuesReader;
import org.apache.iceberg.shaded.org.apache.parquet.format.DataPageHeader;
import org.apache.iceberg.shaded.org.apache.parquet.format.DataPageHeaderV2;
import org.apache.iceberg.shaded.org.apache.parquet.format.PageType;
import org.apache.iceberg.shaded.org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * One column of a row group, by row. Rows are asked for in rising order, and any may be left out.
 */
public final class FlatColumn implements LongFunction<Value> {
  private final Pages pages;
  private final ColumnDescriptor column;
  private final PlainValues values;
  private final PlainValues dictionary;
  private Value[] decodedDictionary = {};

  private long pageStart;
  private long pageEnd;
  private byte[] page = {};
  private boolean hasNulls;
  private boolean usesDictionary;

  /** For each row of the page, the place of its value among those that are not NULL, or -1. */
  private int[] places = {};

  private int[] dictionaryIds = {};

  FlatColumn(Pages pages, ColumnDescriptor column, Decoding decoding) {
    this.pages = pages;
    this.column = column;
    values = new PlainValues(column.getPrimitiveType(), decoding);
    dictionary = new PlainValues(column.getPrimitiveType(), decoding);
  }

  @Override
  public Value apply(long row) {
    if (row >= pageEnd) {
      load(row);
    }
    int place = (int) (row - pageStart);
    if (hasNulls) {
      place = places[place];
      if (place < 0) {
        return Value.NULL;
      }
    }
    if (!usesDictionary) {
      return values.get(place);
    }
    Value value = decodedDictionary[dictionaryIds[place]];
    return value != null ? value : decodeEntry(dictionaryIds[place]);
  }

  private Value decodeEntry(int id) {
    decodedDictionary[id] = dictionary.get(id);
    return decodedDictionary[id];
  }

  private void load(long row) {
    try {
      Pages.Page next = pages.holding(row);
      if (page.length < next.size()) {
        page = new byte[next.size() + next.size() / 8];
      }
      pages.read(next, page);
      ByteBuffer bytes = ByteBuffer.wrap(page, 0, next.size()).order(ByteOrder.LITTLE_ENDIAN);
      Encoding encoding = readLevels(next, bytes);
      int present = placeValues(next.rows());
      hasNulls = present < next.rows();
      if (present > 0) {
        readValues(encoding, bytes, present);
      }
      pageStart = next.firstRow();
      pageEnd = pageStart + next.rows();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Puts the definition levels in {@link #places}, and tells the encoding of what follows them. */
  private Encoding readLevels(Pages.Page next, ByteBuffer bytes) throws IOException {
    int bitWidth = BytesUtils.getWidthFromMaxInt(column.getMaxDefinitionLevel());
    places = bitWidth == 0 ? places : withRoom(places, next.rows());
    if (next.header().getType() == PageType.DATA_PAGE_V2) {
      DataPageHeaderV2 header = next.header().getData_page_header_v2();
      bytes.position(header.getRepetition_levels_byte_length());
      ByteBuffer levels = take(bytes, header.getDefinition_levels_byte_length());
      if (bitWidth > 0) {
        RunLengths.decode(levels, bitWidth, places, next.rows());
      }
      return Encoding.valueOf(header.getEncoding().name());
    }
    DataPageHeader header = next.header().getData_page_header();
    Encoding levelEncoding = Encoding.valueOf(header.getDefinition_level_encoding().name());
    if (bitWidth > 0 && levelEncoding == Encoding.RLE) {
      RunLengths.decode(take(bytes, bytes.getInt()), bitWidth, places, next.rows());
    } else if (bitWidth > 0) {
      ByteBuffer packed = take(bytes, BytesUtils.paddedByteCountFromBits(next.rows() * bitWidth));
      ValuesReader levels = reader(levelEncoding, ValuesType.DEFINITION_LEVEL, packed, next.rows());
      for (int i = 0; i < next.rows(); i++) {
        places[i] = levels.readInteger();
      }
    }
    return Encoding.valueOf(header.getEncoding().name());
  }

  private int placeValues(int rows) {
    int defined = column.getMaxDefinitionLevel();
    if (defined == 0) {
      return rows;
    }
    int present = 0;
    for (int i = 0; i < rows; i++) {
      places[i] = places[i] == defined ? present++ : -1;
    }
    return present;
  }

  private void readValues(Encoding encoding, ByteBuffer bytes, int count) throws IOException {
    usesDictionary = encoding.usesDictionary();
    if (usesDictionary) {
      readDictionary();
      dictionaryIds = withRoom(dictionaryIds, count);
      int bitWidth = bytes.get();
      RunLengths.decode(bytes, bitWidth, dictionaryIds, count);
    } else if (encoding == Encoding.PLAIN
        && column.getPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN) {
      values.reset(bytes, count);
    } else {
      values.reset(reader(encoding, ValuesType.VALUES, bytes, count), count);
    }
  }

  private void readDictionary() throws IOException {
    if (decodedDictionary.length == 0) {
      Pages.Page entries = pages.dictionary();
      if (entries == null) {
        throw new IOException("a column lacks its dictionary");
      }
      byte[] bytes = new byte[entries.size()];
      pages.read(entries, bytes);
      dictionary.reset(ByteBuffer.wrap(bytes), entries.rows());
      decodedDictionary = new Value[entries.rows()];
    }
  }

  private ValuesReader reader(Encoding encoding, ValuesType type, ByteBuffer bytes, int count)
      throws IOException {
    ValuesReader reader = encoding.getValuesReader(column, type);
    reader.initFromPage(count, ByteBufferInputStream.wrap(bytes.slice()));
    return reader;
  }

  private static ByteBuffer take(ByteBuffer bytes, int length) {
    ByteBuffer taken = bytes.slice(bytes.position(), length);
    bytes.position(bytes.position() + length);
    return taken;
  }

  private static int[] withRoom(int[] array, int count) {
    return array.length >= count + RunLengths.GROUP ? array : new int[count + RunLengths.GROUP];
  }
}
