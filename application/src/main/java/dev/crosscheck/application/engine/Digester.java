package dev.crosscheck.application.engine;

import dev.crosscheck.domain.encoding.Digest;
import java.io.Serializable;

/** A 128-bit hash function. */
public interface Digester extends Serializable {
  Digest digest(byte[] bytes, int length);
}
