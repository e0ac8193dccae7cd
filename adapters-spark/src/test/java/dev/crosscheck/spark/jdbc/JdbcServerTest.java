package dev.crosscheck.spark.jdbc;

import static dev.crosscheck.spark.contract.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.spark.contract.Rows;
import dev.crosscheck.spark.sql.RowByRow;
import dev.crosscheck.testing.PostgreSqlServer;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A second driver beside H2's, on a real server. */
@Tag("server")
class JdbcServerTest {
  private static final PostgreSqlServer SERVER = PostgreSqlServer.shared();
  private static final String DATABASE = SERVER.newDatabase();

  private static Table open(String password) {
    Secret url = new Secret(SERVER.url(DATABASE));
    return new JdbcDatasource()
        .open(
            new JdbcSettings(
                url, null, "ORDERS", PostgreSqlServer.READER, new Secret(password), 2, null));
  }

  @Test
  void walksAndLooksUpByTheDriversMetadata() {
    SERVER.execute(
        DATABASE,
        "CREATE TABLE orders (code varchar(4), id int, price numeric, at timestamptz, PRIMARY KEY (code, id))",
        "INSERT INTO orders VALUES ('a', 1, 1.50, '2024-05-01 01:00Z'), ('B', 2, NULL, '2024-05-01 01:00Z'), ('c', 3, 0, '2024-04-30 23:00Z')");
    Table table = open(PostgreSqlServer.READER_PASSWORD);
    List<String> key = table.schema().declaredKey();
    Read read =
        new Read(
            Rows.read(key, "code", "id", "price", "at").columns(),
            key,
            null,
            "at >= '2024-05-01'",
            false);
    Instant at = Instant.parse("2024-05-01T01:00:00Z");

    assertThat(key).containsExactly("code", "id");
    assertThat(RowByRow.scan(table, read))
        .containsExactlyInAnyOrder(row("a", 1, new BigDecimal("1.5"), at), row("B", 2, null, at));
    assertThat(
            Rows.find(
                table.lookup(read, List.of()).orElseThrow(),
                read,
                List.of(row("B", 2), row("x\0", 1))))
        .containsExactly(row("B", 2, null, at));
  }

  @Test
  void rowsThatAPolicyHidesAreAnError() {
    SERVER.execute(
        DATABASE,
        "CREATE TABLE guarded (id int PRIMARY KEY)",
        "ALTER TABLE guarded ENABLE ROW LEVEL SECURITY");
    JdbcSettings settings =
        new JdbcSettings(
            new Secret(SERVER.url(DATABASE)),
            null,
            "guarded",
            PostgreSqlServer.READER,
            new Secret(PostgreSqlServer.READER_PASSWORD),
            1,
            null);

    assertThatThrownBy(() -> new JdbcDatasource().open(settings))
        .hasMessageContaining("row-level security");
  }

  @Test
  void aRefusedLoginNamesTheUser() {
    assertThatThrownBy(() -> open("not-the-pw-91"))
        .hasMessageContaining("refused the login of user 'checker'");
  }
}
