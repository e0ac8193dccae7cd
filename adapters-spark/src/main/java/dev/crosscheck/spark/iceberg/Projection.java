package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnPath;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The fields behind a read's columns, one for each.
 *
 * @param remainders what is left of each column's path below its field, as inside a map
 */
record Projection(List<Field> fields, List<ColumnPath> remainders) implements Serializable {

  static Projection of(List<ColumnPath> columns, Schema schema, String label) {
    List<Field> fields = new ArrayList<>();
    List<ColumnPath> remainders = new ArrayList<>();
    for (ColumnPath column : columns) {
      List<NestedField> path = new ArrayList<>();
      Type type = schema.asStruct();
      for (String name : column.names()) {
        NestedField step = type.isStructType() ? type.asStructType().field(name) : null;
        if (step == null) {
          break;
        }
        path.add(step);
        type = step.type();
      }
      if (path.isEmpty()) {
        throw new CheckException(label + " has no column '" + column.column() + "'");
      }
      fields.add(new Field(path));
      remainders.add(
          new ColumnPath(column.names().subList(path.size() - 1, column.names().size())));
    }
    return new Projection(List.copyOf(fields), List.copyOf(remainders));
  }
}
