package dev.crosscheck.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL. */
public final class PostgreSqlServer extends SqlServer {
  // PostgreSQL refuses to run as root, which is who runs many builds.
  private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));
  private static final String NOBODY = "65534";

  private static @Nullable PostgreSqlServer shared;

  private final List<String> options;

  private PostgreSqlServer(Path folder, boolean temporary, String... options) {
    super(folder, temporary);
    this.options = List.of(options);
  }

  /** One server for the whole JVM. Do not stop it or leave settings changed. */
  public static synchronized PostgreSqlServer shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  /** A throwaway server. The options are such as {@code --shared_buffers=1GB}. */
  public static PostgreSqlServer start(String... options) {
    return new PostgreSqlServer(temporaryFolder("postgresql"), true, options).prepare();
  }

  /** A server whose data stay in the folder from one start to the next. */
  public static PostgreSqlServer startIn(Path folder, String... options) {
    return new PostgreSqlServer(folder, false, options).prepare();
  }

  /** A hot standby that streams from this server. */
  public PostgreSqlServer startReplica(String... replicaOptions) {
    PostgreSqlServer replica =
        new PostgreSqlServer(temporaryFolder("postgresql"), true, replicaOptions);
    replica.createData(
        "pg_basebackup",
        "-h",
        HOST,
        "-p",
        "" + port(),
        "--checkpoint=fast",
        "--write-recovery-conf");
    replica.launch();
    return replica;
  }

  private PostgreSqlServer prepare() {
    if (Files.exists(data())) {
      launch();
      return this;
    }
    createData("initdb", "--auth=trust", "--encoding=UTF8", "--locale=C");
    try {
      Files.writeString(
          data().resolve("pg_hba.conf"),
          """
          host all,replication root 127.0.0.1/32 trust
          host all all 127.0.0.1/32 scram-sha-256
          """);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    launch();
    execute(
        "",
        "CREATE ROLE %s LOGIN PASSWORD '%s' IN ROLE pg_read_all_data"
            .formatted(READER, READER_PASSWORD));
    return this;
  }

  private void createData(String program, String... arguments) {
    Tools.run(List.of("mkdir", "-p", folder().toString()));
    if (IS_ROOT) {
      Tools.run(List.of("chown", NOBODY, folder().toString()));
    }
    List<String> command = program(program);
    command.addAll(List.of("-U", ADMIN, "--no-sync"));
    command.addAll(List.of(arguments));
    Tools.run(command);
  }

  private Path data() {
    return folder().resolve("data");
  }

  private List<String> program(String name) {
    List<String> command = new ArrayList<>();
    if (IS_ROOT) {
      command.addAll(
          List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
    }
    Path program = Tools.home("postgresql").resolve("bin").resolve(name);
    command.addAll(List.of(program.toString(), "-D", data().toString()));
    return command;
  }

  @Override
  protected List<String> command() {
    List<String> command = program("postgres");
    command.addAll(List.of("-h", HOST, "-p", "" + port(), "-k", "", "-F"));
    command.addAll(options);
    return command;
  }

  @Override
  protected String stopSignal() {
    return "INT";
  }

  // A killed server would leave its shared memory behind.
  @Override
  protected String discardSignal() {
    return "QUIT";
  }

  @Override
  public String url(String database) {
    return "jdbc:postgresql://" + HOST + ":" + port() + "/" + database;
  }

  @Override
  public Connection connect(String database) throws SQLException {
    Connection connection =
        DriverManager.getConnection(url(database.isEmpty() ? "postgres" : database), ADMIN, "");
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TIME ZONE 'UTC'");
    }
    return connection;
  }
}
