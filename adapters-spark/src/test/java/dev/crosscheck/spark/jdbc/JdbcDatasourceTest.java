package dev.crosscheck.spark.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.spark.contract.Rows;
import dev.crosscheck.spark.sql.SqlDatasourceContract;
import dev.crosscheck.spark.sql.SqlFixture;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole suite in H2's Oracle mode, which has no LIMIT and takes empty text for NULL. */
class JdbcDatasourceTest extends SqlDatasourceContract {
  private static final H2Fixture DATABASE = H2Fixture.with("MODE=Oracle;DATABASE_TO_LOWER=TRUE");

  @Override
  protected SqlFixture database() {
    return DATABASE;
  }

  @AfterAll
  static void freeMemory() {
    DATABASE.execute("SHUTDOWN");
  }

  @Test
  void findsAnUnquotedNameInAnyCaseButNotByItsUnderscore() {
    H2Fixture upper = H2Fixture.with("");
    upper.execute(
        "CREATE TABLE a_b (id INT PRIMARY KEY)",
        "CREATE TABLE axc (id INT)",
        "CREATE VIEW v AS SELECT 1 AS one");
    assertThat(upper.open("a_b").schema().declaredKey()).containsExactly("ID");
    assertThatThrownBy(() -> upper.open("a_c")).hasMessageContaining("no table or view 'a_c'");
    JdbcSettings all =
        new JdbcSettings(new Secret(upper.url()), "public", null, null, null, null, null);
    assertThat(new JdbcDatasource().listTables(all)).containsExactly("AXC", "A_B");
  }

  @Test
  void aLookUpListsAtMostAThousandKeys() {
    Table table = DATABASE.open(DATABASE.create("id INT PRIMARY KEY"));
    assertThat(table.lookup(Rows.read(List.of("id"), "id"), List.of()).orElseThrow().batchSize())
        .isEqualTo(1000);
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:absent://db/shop?password=hunter2, CROSSCHECK_JARS",
    "jdbc:h2:relative;PASSWORD=hunter2, cannot",
    "jdbc:mysql://db/shop?password=hunter2, datasourceType mysql",
    "db:1521/hunter2, no JDBC URL"
  })
  void aBadUrlIsExplainedButNotQuoted(String url, String explanation) {
    assertThatThrownBy(() -> new H2Fixture(url).open("t"))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining(explanation)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
