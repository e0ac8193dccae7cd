package dev.crosscheck.report.database;

/** The databases that can hold the history, and what differs between them. */
enum Product {
  H2("org.h2.Driver", "TIMESTAMP(6) WITH TIME ZONE", ""),
  // MySQL's usual collations would make one job of "Orders" and "orders".
  MYSQL(
      "com.mysql.cj.jdbc.Driver",
      "DATETIME(6)",
      "ENGINE=InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin"),
  POSTGRESQL("org.postgresql.Driver", "TIMESTAMP(6) WITH TIME ZONE", "");

  final String driverClass;
  final String instantType;
  final String tableOptions;

  Product(String driverClass, String instantType, String tableOptions) {
    this.driverClass = driverClass;
    this.instantType = instantType;
    this.tableOptions = tableOptions;
  }
}
