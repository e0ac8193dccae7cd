package dev.crosscheck.spark.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.spark.runtime.Locations;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.relocated.com.google.common.base.Throwables;
import org.jspecify.annotations.Nullable;

/**
 * A key file, as any process can open it.
 *
 * @param hadoop null for a file on local disk
 */
record KeySource(String location, long length, @Nullable HadoopFileIO hadoop)
    implements Serializable {

  String name() {
    return Locations.withoutLogin(location);
  }

  InputFile input() {
    return hadoop == null
        ? org.apache.iceberg.Files.localInput(location)
        : hadoop.newInputFile(location, length);
  }

  InputStream streamFrom(long position) throws IOException {
    SeekableInputStream stream = input().newStream();
    stream.seek(position);
    return stream;
  }

  /** A few bytes, a character each. */
  String text(long position, int count) throws IOException {
    try (InputStream in = streamFrom(Math.max(0, position))) {
      return new String(in.readNBytes(count), ISO_8859_1);
    }
  }

  CheckException failure(Exception e) {
    Throwable root = Throwables.getRootCause(e);
    if (e instanceof CheckException worded) {
      return worded;
    }
    if (Thread.currentThread().isInterrupted()) {
      return CheckException.interrupted();
    }
    // Other messages may quote a key.
    String cause =
        root instanceof IOException || root instanceof ClassNotFoundException
            ? root.getClass().getSimpleName() + ": " + root.getMessage()
            : "it is damaged (" + root.getClass().getSimpleName() + ")";
    return new CheckException(
        Locations.withoutLogin(
            "Cannot read the key file %s: %s. It must be whole, and readable wherever tasks run"
                .formatted(location, cause)));
  }
}
