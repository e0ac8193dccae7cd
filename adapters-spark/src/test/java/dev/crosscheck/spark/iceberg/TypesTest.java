package dev.crosscheck.spark.iceberg;

import static dev.crosscheck.testing.IcebergCommit.record;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.testing.IcebergCommit;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.StructType;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.Variants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TypesTest {
  private static final StructType POINT =
      StructType.of(
          optional(901, "x", Types.IntegerType.get()), optional(902, "y", Types.StringType.get()));
  private static final LocalDateTime OLD = LocalDateTime.parse("1582-10-10T01:02:03.000004");
  private static final LocalDateTime FINE = LocalDateTime.parse("1969-12-31T23:59:58.123456789");
  private static final UUID ID = UUID.fromString("f0000000-0000-0001-8000-000000000002");

  private record Case(Type type, Family family, Object written, Value read) {
    Case(String type, Family family, Object written, Value read) {
      this(Types.fromTypeName(type), family, written, read);
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case("boolean", Family.BOOLEAN, true, new Value.Bool(true)),
          new Case("int", Family.INTEGER, Integer.MIN_VALUE, new Value.Int(Integer.MIN_VALUE)),
          new Case("long", Family.INTEGER, Long.MAX_VALUE, new Value.Int(Long.MAX_VALUE)),
          new Case("float", Family.FLOAT, 1.2345678f, new Value.Float32(1.2345678f)),
          new Case("double", Family.DOUBLE, Double.NaN, new Value.Float64(Double.NaN)),
          decimal("decimal(9,2)", "-1234.50"),
          decimal("decimal(18,3)", "7.000"),
          decimal("decimal(20,0)", "18446744073709551615"),
          decimal("decimal(20,0)", "9223372036854775808"),
          decimal("decimal(38,2)", "-0.01"),
          decimal("decimal(38,20)", "-999999999999999999.99999999999999999999"),
          new Case("string", Family.TEXT, "서울 \0 😀", Value.text("서울 \0 😀")),
          new Case("string", Family.TEXT, "", Value.text("")),
          new Case("uuid", Family.UUID, ID, new Value.Uuid(ID)),
          new Case(
              "fixed[2]", Family.BYTES, new byte[] {-1, 0}, new Value.Bytes(new byte[] {-1, 0})),
          new Case(
              "binary",
              Family.BYTES,
              ByteBuffer.wrap(new byte[] {7}),
              new Value.Bytes(new byte[] {7})),
          new Case("date", Family.DATE, LocalDate.of(1, 1, 1), new Value.Date(-719_162)),
          new Case("time", Family.TIME, LocalTime.of(0, 0, 1, 2000), new Value.Time(1_000_002_000)),
          new Case("timestamp", Family.TIMESTAMP, OLD, Value.Timestamp.of(OLD)),
          new Case(
              "timestamptz",
              Family.TIMESTAMP,
              OLD.atOffset(ZoneOffset.ofHours(9)),
              Value.Timestamp.of(OLD.minusHours(9))),
          new Case("timestamp_ns", Family.TIMESTAMP, FINE, new Value.Timestamp(-2, 123_456_789)),
          new Case(
              "timestamptz_ns",
              Family.TIMESTAMP,
              FINE.atOffset(ZoneOffset.UTC),
              new Value.Timestamp(-2, 123_456_789)),
          new Case(
              Types.ListType.ofOptional(903, Types.IntegerType.get()),
              Family.ARRAY,
              Arrays.asList(1, null),
              new Value.Array(List.of(new Value.Int(1), Value.NULL))),
          new Case(
              Types.MapType.ofOptional(904, 905, Types.IntegerType.get(), Types.StringType.get()),
              Family.ANY,
              Map.of(1, "a"),
              new Value.Struct(Map.of("1", Value.text("a")))),
          new Case(
              POINT,
              Family.STRUCT,
              record(POINT, 1, null),
              new Value.Struct(Map.of("x", new Value.Int(1)))));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "PARQUET, zstd, v1, true",
    "PARQUET, gzip, v1, false",
    "PARQUET, snappy, v2, false",
    "PARQUET, uncompressed, v2, true",
    "ORC, zstd, v1, true",
    "AVRO, zstd, v1, true"
  })
  void readsEveryType(FileFormat format, String codec, String pages, boolean dictionary) {
    Schema schema =
        new Schema(
            IntStream.range(0, CASES.size())
                .mapToObj(i -> optional(i + 1, "c" + i, CASES.get(i).type))
                .toList());
    Map<String, String> properties = new HashMap<>();
    properties.put("format-version", "3");
    properties.put("write.parquet.compression-codec", codec);
    properties.put("write.parquet.page-version", pages);
    properties.put("write.parquet.page-row-limit", "30");
    schema
        .columns()
        .forEach(
            column ->
                properties.put(
                    "write.parquet.dict-encoding-enabled.column." + column.name(),
                    "" + dictionary));
    Lake lake = new Lake(folder);
    var table = lake.create("t", schema, PartitionSpec.unpartitioned(), properties);
    Record full = record(table.schema().asStruct(), CASES.stream().map(Case::written).toArray());
    Record empty = record(table.schema().asStruct());
    IntPredicate isFull = row -> row < 100 || (row >= 300 && row % 3 > 0);
    new IcebergCommit(table, format)
        .insert(IntStream.range(0, 400).mapToObj(row -> isFull.test(row) ? full : empty).toList())
        .commit();

    Table ours = lake.open("t");

    assertThat(ours.schema().columns().stream().map(column -> column.type().family()))
        .containsExactlyElementsOf(CASES.stream().map(Case::family).toList());
    List<List<Value>> rows = Lake.rows(ours);
    assertThat(rows).hasSize(400);
    for (int row = 0; row < 400; row++) {
      boolean present = isFull.test(row);
      assertThat(rows.get(row))
          .containsExactlyElementsOf(
              CASES.stream().map(each -> present ? each.read : Value.NULL).toList());
    }
  }

  @Test
  void readsPartitionValuesOfEveryType() {
    List<Case> cases =
        CASES.stream()
            .filter(
                each ->
                    each.type.isPrimitiveType()
                        && each.family != Family.TEXT
                        && each.type.typeId() != Type.TypeID.UUID)
            .toList();
    Schema schema =
        new Schema(
            IntStream.range(0, cases.size())
                .mapToObj(i -> optional(i + 1, "c" + i, cases.get(i).type))
                .toList());
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    schema.columns().forEach(column -> spec.identity(column.name()));
    Lake lake = new Lake(folder);
    var table = lake.create("t", schema, spec.build(), Map.of("format-version", "3"));
    new IcebergCommit(table)
        .insert(
            List.of(
                record(schema.asStruct(), cases.stream().map(Case::written).toArray()),
                record(schema.asStruct())))
        .commit();

    assertThat(Lake.rows(lake.open("t")))
        .containsExactlyInAnyOrder(
            cases.stream().map(Case::read).toList(), Collections.nCopies(cases.size(), Value.NULL));
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO"})
  void readsVariants(FileFormat format) {
    Schema schema = new Schema(optional(1, "v", Types.VariantType.get()));
    Lake lake = new Lake(folder);
    var table =
        lake.create("t", schema, PartitionSpec.unpartitioned(), Map.of("format-version", "3"));
    var names = Variants.metadata("a", "b", "c");
    var list = Variants.array();
    list.add(Variants.of(new BigDecimal("1.50")));
    list.add(Variants.of("x"));
    var object = Variants.object(names);
    object.put("a", list);
    object.put("b", Variants.ofNull());
    object.put("c", Variants.of((byte) 7));
    new IcebergCommit(table, format)
        .insert(List.of(record(schema.asStruct(), Variant.of(names, object))))
        .commit();

    assertThat(Lake.texts(Lake.rows(lake.open("t"), Lake.read("v", "v.c"), new Selection.All())))
        .containsExactly("{\"a\":[1.5,\"x\"],\"b\":null,\"c\":7} 7");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void readsNestedFieldsBesideTheirStruct(FileFormat format) {
    Schema schema = new Schema(required(1, "id", Types.IntegerType.get()), optional(2, "p", POINT));
    Lake lake = new Lake(folder);
    var table = lake.create("t", schema);
    StructType row = table.schema().asStruct();
    new IcebergCommit(table, format)
        .insert(
            List.of(
                record(row, 1, record(POINT, 5, "a")),
                record(row, 2, record(POINT, null, "b")),
                record(row, 3, null)))
        .commit();

    assertThat(
            Lake.texts(
                Lake.rows(
                    lake.open("t"), Lake.read("id", "p.x", "p", "p.absent"), new Selection.All())))
        .containsExactly(
            "1 5 {\"x\":5,\"y\":\"a\"} NULL",
            "2 NULL {\"x\":null,\"y\":\"b\"} NULL",
            "3 NULL NULL NULL");
  }

  @Test
  void marksGeometriesUnsupported() {
    Type geometry = Types.GeometryType.crs84();

    assertThat(ColumnTypes.of(geometry).family()).isEqualTo(Family.UNSUPPORTED);
    assertThat(ColumnTypes.of(Types.ListType.ofOptional(1, geometry)).family())
        .isEqualTo(Family.UNSUPPORTED);
  }

  private static Case decimal(String type, String number) {
    return new Case(
        type, Family.DECIMAL, new BigDecimal(number), Value.number(new BigDecimal(number)));
  }
}
