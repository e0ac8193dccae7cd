package dev.crosscheck.spark.postgresql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.crosscheck.domain.value.Value;
import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads an array such as <code>{{1,NULL},{"a b",2}}</code>. The driver's own arrays pass their
 * dates through the JVM's zone and the Julian calendar.
 */
final class ArrayText {
  private static final byte[] NULL = "NULL".getBytes(US_ASCII);

  private final byte[] text;
  private final PostgreSqlValues.Parser element;
  private int at;

  private ArrayText(byte[] text, PostgreSqlValues.Parser element) {
    this.text = text;
    this.element = element;
  }

  static Value parse(byte[] text, PostgreSqlValues.Parser element) throws SQLException {
    ArrayText reader = new ArrayText(text, element);
    // Bounds, as in [0:1]={7,8}, number the elements but do not change them.
    while (text[reader.at] != '{') {
      reader.at++;
    }
    return reader.array();
  }

  private Value array() throws SQLException {
    List<Value> elements = new ArrayList<>();
    at++;
    while (text[at] != '}') {
      elements.add(text[at] == '{' ? array() : text[at] == '"' ? quoted() : bare());
      at += text[at] == ',' ? 1 : 0;
    }
    at++;
    return new Value.Array(elements);
  }

  private Value quoted() throws SQLException {
    ByteArrayOutputStream unescaped = new ByteArrayOutputStream();
    for (at++; text[at] != '"'; at++) {
      at += text[at] == '\\' ? 1 : 0;
      unescaped.write(text[at]);
    }
    at++;
    return element.parse(unescaped.toByteArray());
  }

  private Value bare() throws SQLException {
    int start = at;
    while (text[at] != ',' && text[at] != '}') {
      at++;
    }
    byte[] word = Arrays.copyOfRange(text, start, at);
    return Arrays.equals(word, NULL) ? Value.NULL : element.parse(word);
  }
}
