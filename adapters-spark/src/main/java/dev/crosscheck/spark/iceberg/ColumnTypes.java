package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import java.util.List;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.StructType;

/** Iceberg's types in the domain's terms. */
final class ColumnTypes {
  private ColumnTypes() {}

  static List<Column> of(StructType struct) {
    return struct.fields().stream()
        .map(field -> new Column(field.name(), of(field.type())))
        .toList();
  }

  static ColumnType of(Type type) {
    if (type.isNestedType()
        && TypeUtil.find(type, part -> !part.isNestedType() && of(part).is(Family.UNSUPPORTED))
            != null) {
      return plain(Family.UNSUPPORTED, type, 0);
    }
    return switch (type.typeId()) {
      case BOOLEAN -> plain(Family.BOOLEAN, type, 0);
      case INTEGER, LONG -> plain(Family.INTEGER, type, 0);
      case DECIMAL -> plain(Family.DECIMAL, type, ((Types.DecimalType) type).scale());
      case FLOAT -> plain(Family.FLOAT, type, 0);
      case DOUBLE -> plain(Family.DOUBLE, type, 0);
      case STRING -> plain(Family.TEXT, type, 0);
      case FIXED, BINARY -> plain(Family.BYTES, type, 0);
      case UUID -> plain(Family.UUID, type, 0);
      case DATE -> plain(Family.DATE, type, 0);
      case TIME -> plain(Family.TIME, type, 6);
      case TIMESTAMP -> plain(Family.TIMESTAMP, type, 6);
      case TIMESTAMP_NANO -> plain(Family.TIMESTAMP, type, 9);
      case LIST -> ColumnType.arrayOf(of(type.asListType().elementType()));
      case STRUCT -> ColumnType.structOf(of(type.asStructType()));
      case MAP, VARIANT, UNKNOWN -> plain(Family.ANY, type, 0);
      default -> plain(Family.UNSUPPORTED, type, 0);
    };
  }

  private static ColumnType plain(Family family, Type type, int scale) {
    return ColumnType.of(family, type.toString(), scale);
  }
}
