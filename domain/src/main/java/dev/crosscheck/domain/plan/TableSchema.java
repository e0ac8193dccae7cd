package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.value.Column;
import java.util.List;

/**
 * What a table says of itself.
 *
 * @param label such as {@code mysql shop.orders}
 * @param declaredKey the primary key or a NOT NULL unique index; empty if there is none
 * @param open whether rows may have more columns than these, as documents do; each is then of the
 *     family ANY, and any name can be read
 */
public record TableSchema(
    String label, List<Column> columns, List<String> declaredKey, boolean open) {
  public TableSchema {
    columns = List.copyOf(columns);
    declaredKey = List.copyOf(declaredKey);
  }
}
