package dev.crosscheck.spark.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.shaded.org.apache.parquet.bytes.BytesInput;
import org.apache.iceberg.shaded.org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.iceberg.shaded.org.apache.parquet.format.Util;
import org.apache.iceberg.shaded.org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.CodecFactory;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.iceberg.shaded.org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** An open Parquet file, for one thread. */
public final class ParquetFile implements Closeable {
  private static final int MAGIC = 0x31524150;
  private static final int TAIL_BYTES = 8;
  private static final int LOCAL_READ_AHEAD = 8 << 10;
  private static final int REMOTE_READ_AHEAD_OF_ALL_COLUMNS = 64 << 20;
  private static final int LARGEST_READ_AHEAD = 4 << 20;

  private final SeekableInputStream stream;
  private final boolean local;
  private final ParquetMetadata footer;
  private @Nullable CodecFactory codecs;

  public ParquetFile(InputFile file) throws IOException {
    local = file.location().startsWith("/");
    stream = file.newStream();
    try {
      footer = readFooter(file.getLength());
    } catch (IOException | RuntimeException e) {
      stream.close();
      throw e;
    }
  }

  public MessageType schema() {
    return footer.getFileMetaData().getSchema();
  }

  public List<RowGroup> rowGroups() {
    List<RowGroup> groups = new ArrayList<>();
    long firstRow = 0;
    for (BlockMetaData block : footer.getBlocks()) {
      groups.add(new RowGroup(this, block, firstRow));
      firstRow += block.getRowCount();
    }
    return groups;
  }

  /** How much to read at once: a request to an object store costs as much as megabytes do. */
  int readAhead() {
    int share = REMOTE_READ_AHEAD_OF_ALL_COLUMNS / schema().getFieldCount();
    return local ? LOCAL_READ_AHEAD : Math.min(share, LARGEST_READ_AHEAD);
  }

  void read(long position, byte[] into, int offset, int length) throws IOException {
    if (stream instanceof RangeReadable ranges) {
      ranges.readFully(position, into, offset, length);
    } else {
      stream.seek(position);
      IOUtil.readFully(stream, into, offset, length);
    }
  }

  InputStream read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    read(position, bytes, 0, length);
    return new ByteArrayInputStream(bytes);
  }

  /** Fills what remains of {@code into}. Both buffers are on the heap. */
  void decompress(CompressionCodecName codec, ByteBuffer from, ByteBuffer into) throws IOException {
    int size = into.remaining();
    if (size == 0) {
      return;
    }
    int start = into.arrayOffset() + into.position();
    long written;
    if (codec == CompressionCodecName.UNCOMPRESSED) {
      written = from.remaining();
      into.put(from);
    } else if (codec == CompressionCodecName.ZSTD) {
      // Iceberg's default. Parquet's codec would copy it through two streams.
      int source = from.arrayOffset() + from.position();
      written =
          Zstd.decompressByteArray(
              into.array(), start, size, from.array(), source, from.remaining());
    } else {
      if (codecs == null) {
        codecs = new CodecFactory(new PlainParquetConfiguration(), 0);
      }
      BytesInput page = codecs.getDecompressor(codec).decompress(BytesInput.from(from), size);
      written = page.toInputStream().readNBytes(into.array(), start, size);
    }
    if (written != size) {
      throw new IOException("a page does not have the size that its header states");
    }
  }

  private ParquetMetadata readFooter(long length) throws IOException {
    ByteBuffer tail = ByteBuffer.allocate(TAIL_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    if (length >= TAIL_BYTES) {
      read(length - TAIL_BYTES, tail.array(), 0, TAIL_BYTES);
    }
    int size = tail.getInt();
    if (tail.getInt() != MAGIC || size < 0 || size > length - TAIL_BYTES) {
      throw new IOException("it does not end as a Parquet file does");
    }
    return new ParquetMetadataConverter()
        .fromParquetMetadata(Util.readFileMetaData(read(length - TAIL_BYTES - size, size)));
  }

  @Override
  public void close() throws IOException {
    if (codecs != null) {
      codecs.release();
    }
    stream.close();
  }
}
