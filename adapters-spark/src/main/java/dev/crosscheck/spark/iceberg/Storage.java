package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.encryption.EncryptingFileIO;
import org.apache.iceberg.hadoop.HadoopConfigurable;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.ResolvingFileIO;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.jspecify.annotations.Nullable;

/**
 * The way to a table's files.
 *
 * @param nameMapping JSON; gives the columns of imported files their IDs
 */
record Storage(FileIO io, FileIO files, @Nullable String nameMapping, IcebergFailures failures)
    implements Serializable {

  static Storage of(BaseTable table, IcebergFailures failures) {
    FileIO io = table.io();
    boolean hadoop = io instanceof HadoopFileIO || io instanceof ResolvingFileIO;
    return new Storage(
        io,
        hadoop ? new LocalFirst(io, defaultsToLocalDisk((HadoopConfigurable) io)) : io,
        table.properties().get(TableProperties.DEFAULT_NAME_MAPPING),
        failures);
  }

  InputFile open(StoredFile file) {
    if (file.keyMetadata() != null && io instanceof EncryptingFileIO encrypted) {
      ByteBuffer key = ByteBuffer.wrap(Base64.getDecoder().decode(file.keyMetadata()));
      return encrypted.newDecryptingInputFile(file.location(), file.length(), key);
    }
    // Avro has no footer, and its reader takes a file that is cut short for a shorter one.
    if (file.format() == FileFormat.AVRO
        && files.newInputFile(file.location()).getLength() < file.length()) {
      throw new UncheckedIOException(new IOException("it is cut short"));
    }
    // Given any file but Hadoop's, the ORC reader parses Hadoop's configuration anew.
    FileIO source = file.format() == FileFormat.ORC ? io : files;
    return source.newInputFile(file.location(), file.length());
  }

  @Nullable NameMapping mapping() {
    return nameMapping == null ? null : NameMappingParser.fromJson(nameMapping);
  }

  CheckException failure(StoredFile file, Throwable e) {
    return failures.ofFile(file, files, e);
  }

  private static boolean defaultsToLocalDisk(HadoopConfigurable io) {
    return io.getConf() == null || io.getConf().get("fs.defaultFS", "file:").startsWith("file:");
  }

  /** Reads local files directly: Hadoop would check them against checksum files in small steps. */
  private record LocalFirst(FileIO io, boolean plainPathsAreLocal) implements FileIO {
    private static final Pattern FILE_SCHEME = Pattern.compile("^file:(//(localhost)?)?(?=/)");

    @Override
    public InputFile newInputFile(String location) {
      return local(location).orElseGet(() -> io.newInputFile(location));
    }

    @Override
    public InputFile newInputFile(String location, long length) {
      return local(location).orElseGet(() -> io.newInputFile(location, length));
    }

    @Override
    public OutputFile newOutputFile(String location) {
      throw new UnsupportedOperationException("Checked tables are only read");
    }

    @Override
    public void deleteFile(String location) {
      throw new UnsupportedOperationException("Checked tables are only read");
    }

    @Override
    public Map<String, String> properties() {
      return Map.of();
    }

    private Optional<InputFile> local(String location) {
      String path = FILE_SCHEME.matcher(location).replaceFirst("");
      return path.startsWith("/") && (plainPathsAreLocal || !path.equals(location))
          ? Optional.of(org.apache.iceberg.Files.localInput(path))
          : Optional.empty();
    }
  }
}
