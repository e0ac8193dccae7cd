package dev.crosscheck.spark.sql;

/** The ways in which databases let a query end early. */
public enum RowLimit {
  /** SQL:2008, as in Oracle 12c and later, Db2 and SQL Server. */
  FETCH,
  LIMIT;

  /** Follows ORDER BY. */
  public String clause(long skipped, long rows) {
    return this == FETCH
        ? " OFFSET " + skipped + " ROWS FETCH NEXT " + rows + " ROWS ONLY"
        : " LIMIT " + rows + (skipped > 0 ? " OFFSET " + skipped : "");
  }
}
