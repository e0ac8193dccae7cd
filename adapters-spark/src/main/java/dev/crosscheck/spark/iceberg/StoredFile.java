package dev.crosscheck.spark.iceberg;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * A data or delete file, with no more than reading it takes.
 *
 * @param keyMetadata Base64, for a file of an encrypted table
 */
record StoredFile(
    String location, FileFormat format, long length, long rows, @Nullable String keyMetadata)
    implements Serializable {

  static StoredFile of(ContentFile<?> file) {
    ByteBuffer key = file.keyMetadata();
    return new StoredFile(
        file.location(),
        file.format(),
        file.fileSizeInBytes(),
        file.recordCount(),
        key == null ? null : Base64.getEncoder().encodeToString(ByteBuffers.toByteArray(key)));
  }

  /** Whether {@link ParquetRows} reads it. */
  boolean isPlainParquet() {
    return format == FileFormat.PARQUET && keyMetadata == null;
  }
}
