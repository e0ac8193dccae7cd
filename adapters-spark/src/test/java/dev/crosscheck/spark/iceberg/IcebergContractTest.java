package dev.crosscheck.spark.iceberg;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.contract.DatasourceContract;
import dev.crosscheck.testing.IcebergCommit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class IcebergContractTest extends DatasourceContract {
  private Lake lake;

  @BeforeEach
  void create(@TempDir Path folder) {
    lake = new Lake(folder);
  }

  @Override
  protected Table table(List<Column> columns, List<String> key, List<List<Value>> rows) {
    List<NestedField> fields = new ArrayList<>();
    for (Column column : columns) {
      fields.add(NestedField.optional(fields.size() + 1, column.name(), type(column)));
    }
    var table = lake.create("t", new Schema(fields));
    IcebergCommit commit = new IcebergCommit(table);
    // Several files, so that there is something to skip.
    int rowsPerFile = 1 + rows.size() / 5;
    for (int first = 0; first < rows.size(); first += rowsPerFile) {
      commit.insert(
          rows.subList(first, Math.min(first + rowsPerFile, rows.size())).stream()
              .map(row -> row.stream().map(IcebergContractTest::object).toArray())
              .map(objects -> IcebergCommit.record(table.schema().asStruct(), objects))
              .toList());
    }
    commit.commit();
    return lake.open("t");
  }

  @Override
  protected Table absentTable(String name) {
    return lake.open(name);
  }

  private static Type type(Column column) {
    return switch (column.type().family()) {
      case INTEGER -> Types.LongType.get();
      case TEXT -> Types.StringType.get();
      default -> Types.TimestampType.withoutZone();
    };
  }

  private static @Nullable Object object(Value value) {
    if (value instanceof Value.Int number) {
      return number.value();
    } else if (value instanceof Value.Timestamp at) {
      return at.wallClock();
    }
    return value instanceof Value.Text text ? text.string() : null;
  }
}
