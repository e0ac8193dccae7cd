package dev.crosscheck.spark.engine;

import dev.crosscheck.application.engine.Blocks;
import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ValueDecoder;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.shaded.org.apache.parquet.example.data.Group;
import org.apache.iceberg.shaded.org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.ParquetWriter;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.MessageType;
import org.apache.iceberg.shaded.org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.iceberg.shaded.org.apache.parquet.schema.Type;
import org.apache.iceberg.shaded.org.apache.parquet.schema.Types;

/**
 * The layout of a Parquet file of mismatches: the key's columns, {@code _kind} and {@code
 * _columns}.
 */
record DifferenceFile(List<DifferenceColumn> key) implements Serializable {
  private static final long ROW_GROUP_BYTES = 16 << 20;

  // Without it, Spark 3 refuses dates before 1582, not knowing whose calendar they are in.
  private static final Map<String, String> GREGORIAN = Map.of("org.apache.spark.version", "3.5.0");

  /**
   * The places of the key's columns that have a value, such as a zero date, that their type lacks.
   */
  BitSet misfits(Iterator<byte[]> blocks) {
    BitSet misfits = new BitSet();
    while (blocks.hasNext()) {
      for (List<Value> mismatch : decode(blocks.next())) {
        for (int i = 0; i < key.size(); i++) {
          misfits.set(i, misfits.get(i) || !key.get(i).holds(mismatch.get(i)));
        }
      }
    }
    return misfits;
  }

  DifferenceFile withTextFor(BitSet columns) {
    return new DifferenceFile(
        IntStream.range(0, key.size())
            .mapToObj(i -> columns.get(i) ? key.get(i).asText() : key.get(i))
            .toList());
  }

  /** Writes a new file into the folder, and returns its name. */
  String write(Iterator<byte[]> blocks, Path folder, Configuration hadoop) throws IOException {
    Path file = new Path(folder, "part-" + UUID.randomUUID() + ".parquet");
    MessageType schema = schema();
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(HadoopOutputFile.fromPath(file, hadoop))
            .withConf(new Configuration(false))
            .withType(schema)
            .withExtraMetaData(GREGORIAN)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .withCompressionCodec(CompressionCodecName.ZSTD)
            .build()) {
      while (blocks.hasNext()) {
        if (Thread.currentThread().isInterrupted()) {
          throw CheckException.interrupted();
        }
        for (List<Value> mismatch : decode(blocks.next())) {
          writer.write(row(mismatch, schema));
        }
      }
    }
    return file.getName();
  }

  private MessageType schema() {
    List<Type> fields = new ArrayList<>(key.stream().map(DifferenceColumn::field).toList());
    fields.add(text("_kind"));
    fields.add(Types.optionalList().element(text("element")).named("_columns"));
    return new MessageType("differences", fields);
  }

  private static Type text(String name) {
    return Types.optional(PrimitiveTypeName.BINARY)
        .as(LogicalTypeAnnotation.stringType())
        .named(name);
  }

  private Group row(List<Value> mismatch, MessageType schema) {
    Group row = new SimpleGroup(schema);
    for (int i = 0; i < key.size(); i++) {
      key.get(i).add(mismatch.get(i), row, i);
    }
    row.add(key.size(), ValueText.of(mismatch.get(key.size())));
    Group columns = row.addGroup(key.size() + 1);
    for (Value name : ((Value.Array) mismatch.get(key.size() + 1)).elements()) {
      columns.addGroup(0).add(0, ValueText.of(name));
    }
    return row;
  }

  private List<List<Value>> decode(byte[] block) {
    List<List<Value>> mismatches = new ArrayList<>();
    for (ByteReader in = Blocks.content(block); in.hasMore(); ) {
      mismatches.add(ValueDecoder.readAll(in, key.size() + 2));
    }
    return mismatches;
  }
}
