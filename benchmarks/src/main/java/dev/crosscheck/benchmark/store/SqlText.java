package dev.crosscheck.benchmark.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.benchmark.data.Field;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.testing.SqlServer;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** The text that MySQL and PostgreSQL are both given. */
final class SqlText {
  private SqlText() {}

  static ObjectNode settings(String datasourceType, SqlServer server) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("datasourceType", datasourceType)
        .put("host", SqlServer.HOST)
        .put("port", server.port())
        .put("database", Database.NAME)
        .put("username", SqlServer.READER)
        .put("password", SqlServer.READER_PASSWORD);
  }

  static String createTable(GeneratedTable shape, String name, Function<Field, String> type) {
    String columns =
        shape.fields().stream()
            .map(field -> field.name() + " " + type.apply(field))
            .collect(joining(", "));
    return "CREATE TABLE IF NOT EXISTS %s (%s, PRIMARY KEY (%s))"
        .formatted(name, columns, String.join(", ", shape.key()));
  }

  /** Tab-separated lines for LOAD DATA and COPY. No generated value needs an escape. */
  static InputStream lines(Stream<Object[]> rows) {
    return new SequenceInputStream(
        IteratorUtils.asEnumeration(
            rows.map(row -> new ByteArrayInputStream(line(row).getBytes(UTF_8))).iterator()));
  }

  static String line(Object[] row) {
    var line = new StringBuilder(512);
    for (int index = 0; index < row.length; index++) {
      line.append(text(row[index])).append(index == row.length - 1 ? '\n' : '\t');
    }
    return line.toString();
  }

  private static String text(@Nullable Object value) {
    if (value == null) {
      return "\\N";
    }
    if (value instanceof Boolean flag) {
      return flag ? "1" : "0";
    }
    if (value instanceof LocalDateTime || value instanceof OffsetDateTime) {
      return ISO_LOCAL_DATE_TIME.format((TemporalAccessor) value);
    }
    if (value instanceof ByteBuffer bytes) {
      return HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes));
    }
    return value.toString();
  }
}
