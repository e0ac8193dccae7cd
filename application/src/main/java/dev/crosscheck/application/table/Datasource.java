package dev.crosscheck.application.table;

import java.util.List;

/**
 * A kind of database, named by a job's {@code datasourceType}.
 *
 * @param <S> a record of its own job-file fields, {@code table} among them, which checks them and
 *     fills in defaults; a field that the file leaves out arrives as null
 */
public interface Datasource<S extends Record> {
  Class<S> settingsType();

  /** Names the table without connecting, such as {@code mysql shop.orders}. Holds no secret. */
  String label(S settings);

  /** Reads the table's schema and pins its snapshot, if it has them. Leaves no connection open. */
  Table open(S settings);

  /** The tables beside the one in the settings, which may leave {@code table} unset. */
  List<String> listTables(S settings);
}
