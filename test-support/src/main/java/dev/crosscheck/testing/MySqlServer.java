package dev.crosscheck.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A real MySQL: 8.4, or the version (8.0 or 9) that {@code CROSSCHECK_TEST_MYSQL} names. */
public final class MySqlServer extends SqlServer {
  private static @Nullable MySqlServer shared;

  private final List<String> options;

  private MySqlServer(Path folder, boolean temporary, String... options) {
    super(folder, temporary);
    this.options = List.of(options);
  }

  /** One server for the whole JVM, in the zone +09:00. Do not stop it or leave settings changed. */
  public static synchronized MySqlServer shared() {
    if (shared == null) {
      shared = start("--default-time-zone=+09:00");
    }
    return shared;
  }

  /** A throwaway server. The options are mysqld's, and override the usual ones. */
  public static MySqlServer start(String... options) {
    return new MySqlServer(temporaryFolder("mysql"), true, options).prepare();
  }

  /** A server whose data stay in the folder from one start to the next. */
  public static MySqlServer startIn(Path folder, String... options) {
    return new MySqlServer(folder, false, options).prepare();
  }

  public static Path home() {
    return Tools.home("mysql-" + System.getenv().getOrDefault("CROSSCHECK_TEST_MYSQL", "8.4"));
  }

  private MySqlServer prepare() {
    Path data = folder().resolve("data");
    try {
      Files.createDirectories(folder());
      if (!Files.exists(data)) {
        Tools.run(List.of("cp", "-R", template().toString(), data.toString()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    launch();
    execute(
        "",
        "SET sql_log_bin = 0",
        "CREATE USER IF NOT EXISTS " + READER + " IDENTIFIED BY '" + READER_PASSWORD + "'",
        "GRANT SELECT ON *.* TO " + READER);
    return this;
  }

  // Initialising a data folder takes several seconds; copying one does not.
  private static synchronized Path template() throws IOException {
    Path template = home().resolve("empty-data");
    if (!Files.exists(template)) {
      Path draft = home().resolve("empty-data-" + ProcessHandle.current().pid());
      List<String> command = mysqld(draft);
      command.addAll(List.of("--initialize-insecure", "--innodb-redo-log-capacity=8M"));
      Tools.run(command);
      // Holds the server's UUID, which a replica must not share.
      Files.delete(draft.resolve("auto.cnf"));
      if (!draft.toFile().renameTo(template.toFile())) {
        Tools.run(List.of("rm", "-rf", draft.toString()));
      }
    }
    return template;
  }

  private static List<String> mysqld(Path data) {
    return new ArrayList<>(
        List.of(
            home().resolve("bin/mysqld").toString(),
            "--no-defaults",
            "--user=" + System.getProperty("user.name"),
            "--datadir=" + data,
            "--character-set-server=utf8mb4",
            "--collation-server=utf8mb4_0900_ai_ci"));
  }

  @Override
  protected List<String> command() {
    List<String> command = mysqld(folder().resolve("data"));
    command.addAll(
        List.of(
            "--bind-address=" + HOST,
            "--port=" + port(),
            "--socket=mysql.sock",
            "--mysqlx=OFF",
            "--innodb-flush-log-at-trx-commit=0",
            "--innodb-doublewrite=OFF",
            "--sync-binlog=0"));
    if (options.stream().noneMatch(option -> option.startsWith("--log-bin"))) {
      command.add("--skip-log-bin");
    }
    command.addAll(options);
    return command;
  }

  @Override
  public String url(String database) {
    return "jdbc:mysql://" + HOST + ":" + port() + "/" + database;
  }

  @Override
  public Connection connect(String database) throws SQLException {
    String parameters =
        "?sslMode=DISABLED&allowPublicKeyRetrieval=true&allowMultiQueries=true"
            + "&rewriteBatchedStatements=true"
            + "&connectionTimeZone=+00:00&forceConnectionTimeZoneToSession=true";
    return DriverManager.getConnection(url(database) + parameters.replace("+", "%2B"), ADMIN, "");
  }
}
