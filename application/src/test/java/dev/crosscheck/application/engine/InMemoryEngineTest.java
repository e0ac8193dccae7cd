package dev.crosscheck.application.engine;

import static dev.crosscheck.application.fixture.SideBuilder.table;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.fixture.EngineContract;
import org.junit.jupiter.api.Test;

class InMemoryEngineTest extends EngineContract {
  @Override
  protected ComparisonEngine engine() {
    return new InMemoryEngine();
  }

  @Test
  void refusesSparkSql() {
    assertThatThrownBy(() -> check(table("id").where("id > 1"), table("id")))
        .hasMessageContainingAll("source.where", "Spark engine");
  }
}
