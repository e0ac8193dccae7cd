package dev.crosscheck.spark.engine;

import dev.crosscheck.application.engine.Blocks;
import dev.crosscheck.application.engine.Channel;
import dev.crosscheck.application.engine.Kept;
import dev.crosscheck.application.engine.KeptInMemory;
import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ValueDecoder;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Writes every mismatched key as Parquet, with {@code _kind} and {@code _columns}. */
final class DifferenceFiles {
  private static final ColumnType TEXT = ColumnType.of(ColumnType.Family.TEXT);

  private DifferenceFiles() {}

  /** Returns the files' schema. */
  static StructType write(
      SparkSession session, List<Column> key, List<Kept> passes, String folder) {
    int width = key.size() + 2;
    JavaRDD<byte[]> blocks = JavaSparkContext.fromSparkContext(session.sparkContext()).emptyRDD();
    for (Kept kept : passes) {
      blocks = blocks.union(KeptOnExecutors.partitions(session, kept, Channel.MISMATCHES));
    }
    if (passes.stream().allMatch(KeptInMemory.class::isInstance)) {
      blocks = blocks.coalesce(1);
    }
    JavaRDD<List<Value>> mismatches = blocks.flatMap(block -> decode(block, width));
    StructType schema = schema(key, mismatches);
    StructField[] fields = schema.fields();
    session
        .createDataFrame(mismatches.map(values -> row(values, fields)), schema)
        .write()
        .mode(SaveMode.Overwrite)
        .parquet(folder);
    return schema;
  }

  private static Iterator<List<Value>> decode(byte[] block, int width) {
    List<List<Value>> mismatches = new ArrayList<>();
    for (ByteReader in = Blocks.content(block); in.hasMore(); ) {
      mismatches.add(ValueDecoder.readAll(in, width));
    }
    return mismatches.iterator();
  }

  /** A key column is text if one of its values, such as a zero date, does not fit its type. */
  private static StructType schema(List<Column> key, JavaRDD<List<Value>> mismatches) {
    DataType[] types = key.stream().map(c -> SparkTypes.of(c.type())).toArray(DataType[]::new);
    BitSet misfits =
        mismatches.aggregate(
            new BitSet(),
            (found, values) -> {
              for (int i = 0; i < types.length; i++) {
                found.set(i, found.get(i) || !fits(values.get(i), types[i]));
              }
              return found;
            },
            (left, right) -> {
              left.or(right);
              return left;
            });
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < key.size(); i++) {
      columns.add(misfits.get(i) ? new Column(key.get(i).name(), TEXT) : key.get(i));
    }
    return SparkTypes.structOf(columns)
        .add("_kind", DataTypes.StringType)
        .add("_columns", DataTypes.createArrayType(DataTypes.StringType));
  }

  private static boolean fits(Value value, DataType type) {
    try {
      var unused = CatalystValues.toCatalyst(value, type);
      return true;
    } catch (CatalystValues.DoesNotFit e) {
      return false;
    }
  }

  private static Row row(List<Value> values, StructField[] fields) {
    Object[] cells = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      DataType type = fields[i].dataType();
      cells[i] =
          CatalystTypeConverters.convertToScala(
              CatalystValues.toCatalyst(values.get(i), type), type);
    }
    return RowFactory.create(cells);
  }
}
