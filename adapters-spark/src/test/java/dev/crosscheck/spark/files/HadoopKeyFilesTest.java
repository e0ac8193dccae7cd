package dev.crosscheck.spark.files;

import static dev.crosscheck.testing.IcebergCommit.record;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.crosscheck.application.table.KeyFiles.KeyFile;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.spark.runtime.SparkRuntime;
import dev.crosscheck.testing.IcebergCommit;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopKeyFilesTest {
  private static final List<List<String>> ID = List.of(List.of("order_id", "id"));
  private static final List<List<String>> ID_AND_REGION =
      List.of(List.of("order_id"), List.of("region"));
  private static final HadoopKeyFiles KEY_FILES = new HadoopKeyFiles(new SparkRuntime(Map.of()));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "order_id,region\n1,eu\n2,서울\n",
        "\uFEFForder_id,region\r\n1,eu\r\n2,서울",
        "order_id,region\r1,eu\r2,서울\r",
        "order_id,region\r\n1,eu\n2,서울\r\n",
        "region;note;order_id\neu;1,5;1\n서울;;2\n",
        "order_id\tnote\tregion\n1\t\teu\n2\ta, b\t서울\n",
        "order_id,region,note\r\n,,\r\n1,eu,a\n2,서울,\"b\"\r,,\n",
        "order_id|region\n1|eu\n2|서울\n",
        "sep=:\norder_id:region\n1:eu\n2:서울\n",
        "\"Orders\" by region,,\nregion\n\n,,\nOrder ID, REGION ,\n1, eu,\n\n,,\n\"\",\"\"\n2,서울,,\n\n",
        "\"a\nnote\",\"order_id\",\"region\"\n\"x,\"\"y\"\"\nz\",\"1\",\"eu\"\n5\" disk,2,서울\n",
        "order_id,region\n1,eu\norder_id,region\n2,서울\n",
        "ORCID,order_id,region\n#a,1,eu\nb,2,서울\n"
      })
  void readsACsvHoweverItWasSaved(String content) throws IOException {
    assertThat(keys(csv(content), ID_AND_REGION)).containsExactly("1 eu", "2 서울");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32BE"})
  void readsWideEncodings(String charset) throws IOException {
    Path file = folder.resolve("keys.txt");
    Files.writeString(file, "\uFEFFID\tnote\r\n서울\tx\r\n", Charset.forName(charset));

    assertThat(keys(file, ID)).containsExactly("서울");
  }

  @Test
  void takesTheWholeLineAsTheKeyOfALoneColumn() throws IOException {
    assertThat(keys(csv("id\n1,234\n\" a \"\n\n\"b\"\"\"\n"), ID))
        .containsExactly("1,234", " a ", "b\"");
  }

  @Test
  void joinsNoKeysWhereLineEndsAreMixed() throws IOException {
    assertThat(keys(csv("id\r\n1\r\n2\n3\r4\r\n5"), ID)).containsExactly("1", "2", "3", "4", "5");
  }

  @Test
  void tellsAnEmptyCellFromEmptyText() throws IOException {
    assertThat(keys(csv("order_id,region\n1,\n2,\"\"\n"), ID_AND_REGION))
        .containsExactly("1 NULL", "2 ");
  }

  static Stream<Arguments> faultyCsvs() {
    return Stream.of(
        arguments("", "needs a header row"),
        arguments("1,eu\n2,us\n", "no column 'order_id', 'region'"),
        arguments("order_id,area\n1,eu\n", "no column 'region'; it has order_id, area"),
        arguments("order_id,region,region\n", "2 columns named 'region'"),
        arguments("order_id,region\n1,eu\n1,234,eu\n", "Line 3 .* more cells"),
        arguments("title\norder_id,region\r\n1,eu\r\n2\r\n", "Line 4 .* ends before its 'region'"),
        arguments("order_id,region,note\n1,eu,\"open\n2,us,\n", "Line 2 .* quote"),
        arguments("order_id,region,note\n1,eu,\"open\n2,us,\"b\"\n", "Line 2 .* quote"),
        arguments("PK\3\4", "save it as CSV"),
        arguments("PAR1 and no more", "does not end as a Parquet file"));
  }

  @ParameterizedTest
  @MethodSource("faultyCsvs")
  void namesWhatIsWrongWithAFile(String content, String message) {
    assertThatThrownBy(() -> keys(csv(content), ID_AND_REGION))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("keys.csv")
        .hasMessageFindingMatch(message);
  }

  @Test
  void mindsALegacyEncodingOnlyInTheKey() throws IOException {
    Path file = folder.resolve("keys.csv");
    Files.writeString(file, "order_id,region\n1,Köln\n", StandardCharsets.ISO_8859_1);

    assertThat(keys(file, ID)).containsExactly("1");
    assertThatThrownBy(() -> keys(file, ID_AND_REGION)).hasMessageContaining("not UTF-8");
  }

  @Test
  void splitsALargeCsvBetweenRows() throws IOException {
    String note = "\"" + "line\n".repeat(200) + "\"";
    Path file =
        csv(
            IntStream.range(0, 20_000)
                .mapToObj(i -> i + "," + note)
                .collect(Collectors.joining("\n", "id,note\n", "")));

    assertThat(KEY_FILES.open(file.toString(), ID).get(0).splits()).hasSize(3);
    assertThat(keys(file, ID))
        .isEqualTo(IntStream.range(0, 20_000).mapToObj(Integer::toString).toList());
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC"})
  void readsTypedKeys(FileFormat format) {
    Schema schema =
        new Schema(
            optional(1, "tags", Types.ListType.ofOptional(20, Types.StringType.get())),
            optional(2, "A", Types.LongType.get()),
            optional(3, "b", Types.StringType.get()),
            optional(4, "c", Types.DecimalType.of(20, 2)),
            optional(5, "d", Types.DateType.get()),
            optional(6, "e", Types.TimestampType.withoutZone()),
            optional(7, "f", Types.TimestampType.withZone()),
            optional(8, "g", Types.UUIDType.get()),
            optional(9, "h", Types.BinaryType.get()),
            optional(10, "_kind", Types.StringType.get()));
    var table = new HadoopTables().create(schema, folder.toString());
    LocalDateTime time = LocalDateTime.parse("1960-03-01T02:00:00.000007");
    var row =
        record(
            table.schema().asStruct(),
            List.of("x"),
            -7L,
            "서울",
            new BigDecimal("1.50"),
            LocalDate.of(1500, 1, 1),
            time,
            time.atOffset(ZoneOffset.UTC),
            new UUID(-1, 2),
            ByteBuffer.wrap(new byte[] {10}),
            "different");
    new IcebergCommit(table, format)
        .insert(List.of(row, record(table.schema().asStruct())))
        .commit();
    Path data = folder.resolve("data");
    List<List<String>> key =
        Stream.of("b", "a", "c", "d", "e", "f", "g", "h").map(List::of).toList();

    KeyFile file = KEY_FILES.open(data.toString(), key).get(0);

    assertThat(file.fromDifferences()).isTrue();
    assertThat(file.typedByHand()).isFalse();
    assertThat(file.estimatedKeys()).isEqualTo(2);
    assertThat(file.types().stream().map(ColumnType::family))
        .startsWith(Family.TEXT, Family.INTEGER, Family.DECIMAL);
    assertThat(keys(data, key))
        .containsExactly(
            "서울 -7 1.5 1500-01-01 1960-03-01T02:00:00.000007 1960-03-01T02:00:00.000007"
                + " ffffffff-ffff-ffff-0000-000000000002 0a",
            "NULL NULL NULL NULL NULL NULL NULL NULL");
    assertThatThrownBy(() -> keys(data, ID)).hasMessageContaining("no column 'order_id'");
    assertThatThrownBy(() -> keys(data, List.of(List.of("tags"))))
        .hasMessageContaining("cannot be a key");
  }

  @Test
  void readsAFoldersDataFilesOnly() throws IOException {
    for (String name :
        List.of("_SUCCESS", ".a.csv.crc", "_temporary/0/b.csv", "~$a.csv", "Thumbs.db")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "no keys");
    }
    Files.createFile(folder.resolve("DONE"));
    assertThatThrownBy(() -> keys(folder, ID))
        .hasMessageContainingAll(folder.toString(), "no data files");

    Files.writeString(folder.resolve("a.csv"), "id\n1\n");
    Files.writeString(Files.createDirectory(folder.resolve("day=2")).resolve("part-0"), "id\n2\n");

    assertThat(keys(folder, ID)).containsExactly("1", "2");
    assertThatThrownBy(() -> keys(folder.resolve("absent"), ID))
        .hasMessageContainingAll("no key file", "absent");
  }

  private Path csv(String content) throws IOException {
    return Files.writeString(folder.resolve("keys.csv"), content);
  }

  private static List<String> keys(Path path, List<List<String>> key) {
    List<String> keys = new ArrayList<>();
    for (KeyFile file : KEY_FILES.open(path.toString(), key)) {
      for (Split split : file.splits()) {
        try (RowCursor cursor = SerializationUtils.roundtrip(split).open()) {
          while (cursor.next()) {
            keys.add(
                IntStream.range(0, key.size())
                    .mapToObj(cursor::get)
                    .map(ValueText::of)
                    .collect(Collectors.joining(" ")));
          }
        }
      }
    }
    return keys;
  }
}
