package dev.crosscheck.domain.equality;

import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Parses JSON text, which the JDK cannot. */
public interface JsonParser extends Serializable {
  /**
   * The text as structs, arrays, texts, exact numbers, booleans and {@link Value.Null#JSON}. Null
   * if it is not one valid JSON value, or repeats a member's name.
   */
  @Nullable Value parse(byte[] utf8);
}
