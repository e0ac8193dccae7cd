package dev.crosscheck.bootstrap.demo;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.crosscheck.bootstrap.jobfile.JobFiles;
import dev.crosscheck.bootstrap.jobfile.JobFolder;
import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;

/**
 * A shop's two tables in an embedded database, their copies in Iceberg, and the jobs that check
 * them.
 */
public final class DemoShop {
  private static final String SOURCE =
      """
      CREATE TABLE customers (id BIGINT PRIMARY KEY, name VARCHAR(40), country CHAR(3), vip BOOLEAN)
        AS SELECT X, 'Customer ' || X, CASEWHEN(MOD(X, 3) = 0, 'KR', 'DE'), MOD(X, 10) = 0
        FROM SYSTEM_RANGE(1, 500) AS n (x);
      CREATE TABLE orders (id BIGINT PRIMARY KEY, customer_id INT, status VARCHAR(12),
          amount DECIMAL(12, 2), coupon VARCHAR(20), paid_at TIMESTAMP(6))
        AS SELECT X, MOD(X * 7, 500) + 1, 'shipped', MOD(X * 7919, 20000) / 100.0,
          CASEWHEN(MOD(X, 25) = 0, 'SPRING-' || X, NULL),
          DATEADD(SECOND, X * 97, TIMESTAMP '2024-03-01 00:00:00')
        FROM SYSTEM_RANGE(1, 10000) AS n (x);
      """;

  /** What a pipeline with the usual faults would have written. */
  private static final String DAMAGED_ORDERS =
      """
      SELECT id, customer_id, status, amount,
        CASEWHEN(id > 9675, NULL, coupon) AS coupon, -- a column that a new writer forgot
        CASEWHEN(id BETWEEN 5521 AND 5760, DATEADD(HOUR, 9, paid_at), paid_at) AS paid_at -- its zone
      FROM orders
      WHERE id NOT BETWEEN 7101 AND 7148 -- a lost batch
      UNION ALL SELECT * FROM orders WHERE id IN (3001, 3002) -- a replay
      UNION ALL SELECT id + 10000, customer_id, status, amount, coupon, paid_at
        FROM orders WHERE id IN (1207, 1311, 1415) -- lost deletes
      """;

  private static final String BASE =
      """
      {
        "source": {"datasourceType": "jdbc", "url": %s, "numPartitions": 2},
        "target": {"datasourceType": "iceberg", "catalog": "lake", "namespace": "shop",
                   "catalogProperties": {"type": "hadoop", "warehouse": %s}},
        "mode": {"maxLag": "0s"}
      }
      """;

  private DemoShop() {}

  /** Builds it all in an empty or absent folder, and returns the folder of the job files. */
  public static Path build(Path folder) {
    String[] present = folder.toFile().list();
    if (present != null && present.length > 0) {
      throw new CheckException("--keep: " + folder + " is not empty; name a new folder");
    }
    Path root = folder.toAbsolutePath().normalize();
    if (root.toString().contains(";")) {
      throw new CheckException(
          "--keep: the embedded database cannot lie under a path with a semicolon; name another folder");
    }
    String url = "jdbc:h2:file:" + root.resolve("shop") + ";DATABASE_TO_LOWER=TRUE";
    try {
      Files.createDirectories(root);
      fill(url, new DemoLake(root.resolve("lake")));
      String warehouse = root.resolve("lake").toString();
      Path base =
          Files.writeString(
              folder.resolve("base.json"),
              BASE.formatted(quoted(url + ";IFEXISTS=TRUE;ACCESS_MODE_DATA=r"), quoted(warehouse)));
      Path jobs = folder.resolve("jobs");
      new JobFolder(jobs, JobFiles.readOne(base)).addJobsFor(List.of("customers", "orders"));
      return jobs;
    } catch (IOException | SQLException e) {
      throw new CheckException(
          "Cannot build the demo in " + folder + "; name a folder that this user can write to", e);
    }
  }

  private static void fill(String url, DemoLake lake) throws SQLException, IOException {
    try (Connection connection = new org.h2.Driver().connect(url, new Properties());
        Statement statement = connection.createStatement()) {
      statement.execute(SOURCE);
      lake.append("orders", statement.executeQuery(DAMAGED_ORDERS));
      // A healthy copy, which differs only in form: its older versions are deleted by later
      // commits.
      lake.append(
          "customers",
          statement.executeQuery(
              "SELECT id, name, TRIM(country) AS country, FALSE AS vip FROM customers"));
      lake.upsert(
          "customers",
          statement.executeQuery(
              "SELECT id, name, TRIM(country) AS country, vip FROM customers WHERE vip"));
    }
  }

  private static String quoted(String text) {
    return JsonNodeFactory.instance.textNode(text).toString();
  }
}
