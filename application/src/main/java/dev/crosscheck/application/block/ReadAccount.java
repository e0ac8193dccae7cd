package dev.crosscheck.application.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.encoding.ValueDecoder;
import dev.crosscheck.domain.encoding.ValueEncoder;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What reading one side took and noticed.
 *
 * @param bytes of the rows' digested values
 * @param newest the greatest age among the live rows; NULL if ages are not known
 * @param filledColumns the compared columns in which some row is not NULL, by their source names
 */
public record ReadAccount(
    ReadStatistics statistics, long rows, long bytes, Value newest, Set<String> filledColumns)
    implements Serializable {
  public static final ReadAccount NONE =
      new ReadAccount(ReadStatistics.NONE, 0, 0, Value.NULL, Set.of());

  public static ReadAccount ofNote(String note) {
    return new ReadAccount(
        new ReadStatistics(Duration.ZERO, Duration.ZERO, Set.of(note), Set.of()),
        0,
        0,
        Value.NULL,
        Set.of());
  }

  public ReadAccount plus(ReadAccount other) {
    return new ReadAccount(
        statistics.plus(other.statistics),
        rows + other.rows,
        bytes + other.bytes,
        ValueOrder.compare(newest, other.newest) >= 0 ? newest : other.newest,
        Stream.concat(filledColumns.stream(), other.filledColumns.stream())
            .collect(Collectors.toSet()));
  }

  public void writeTo(ByteWriter out) {
    out.writeInteger(statistics.longestStatement().toNanos());
    out.writeInteger(statistics.paused().toNanos());
    writeTexts(statistics.notes(), out);
    writeTexts(statistics.fields(), out);
    out.writeInteger(rows);
    out.writeInteger(bytes);
    ValueEncoder.write(newest, out);
    writeTexts(filledColumns, out);
  }

  public static ReadAccount readFrom(ByteReader in) {
    ReadStatistics statistics =
        new ReadStatistics(
            Duration.ofNanos(in.readInteger()),
            Duration.ofNanos(in.readInteger()),
            readTexts(in),
            readTexts(in));
    return new ReadAccount(
        statistics, in.readInteger(), in.readInteger(), ValueDecoder.read(in), readTexts(in));
  }

  private static void writeTexts(Set<String> texts, ByteWriter out) {
    out.writeCount(texts.size());
    texts.forEach(text -> out.writeBytes(text.getBytes(UTF_8)));
  }

  private static Set<String> readTexts(ByteReader in) {
    Set<String> texts = new HashSet<>();
    for (int i = in.readCount(); i > 0; i--) {
      texts.add(new String(in.readBytes(), UTF_8));
    }
    return texts;
  }
}
