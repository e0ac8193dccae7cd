package dev.crosscheck.spark.engine;

import dev.crosscheck.domain.error.CheckException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;

/**
 * An object as Java serializes it. A cluster may set Kryo as Spark's serializer, which cannot
 * rebuild records and immutable lists, but can carry their bytes. A library's deserializer would
 * not do: loaded with Spark, it cannot see the application's classes.
 */
final class Frozen {
  private Frozen() {}

  static byte[] freeze(byte[] header, Serializable object) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(header);
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(object);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static Object thaw(byte[] bytes, int headerLength) {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes, headerLength, bytes.length))) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new CheckException(
          "The driver and an executor lack the same jars (" + e + "); use crosscheck submit", e);
    }
  }
}
