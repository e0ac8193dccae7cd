package dev.crosscheck.application.check;

import static dev.crosscheck.application.fixture.SideBuilder.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.fixture.Checks;
import dev.crosscheck.application.fixture.SideBuilder;
import dev.crosscheck.domain.job.Pipeline;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which of a key's versions counts, and whether it is deleted. */
class ChangeLogTest extends Checks {
  @ParameterizedTest
  @CsvSource({
    "9,10",
    "2024-01-01T00:00:00Z,2024-01-01T00:00:00.500Z",
    "001e,0020",
    "0009,000a",
    "01e9,02e1"
  })
  void textOrdersVersionsByWhatItSpells(String older, String newer) {
    SideBuilder log =
        table("id v seq:text", "1,1," + older, "1,2," + newer, "2,2," + newer, "2,1," + older)
            .latestBy("seq");

    assertThat(check(table("id v", "1,2", "2,2"), log).counts())
        .isEqualTo(new Counts(2, 0, 0, 0, 0, 0));
  }

  @Test
  void debeziumsMillisecondsOrderRowsFromBeforeItsNanoseconds() {
    SideBuilder log =
        table(
                "id v __deleted:text __source_ts_ms __source_ts_ns",
                "1,1,false,1,NULL",
                "1,2,false,2,NULL",
                "2,1,false,3,NULL",
                "2,2,false,3,3000001")
            .pipeline(Pipeline.DEBEZIUM_SERVER);

    assertThat(check(table("id v", "1,2", "2,2"), log).counts())
        .isEqualTo(new Counts(2, 0, 0, 0, 0, 0));
  }

  @Test
  void aSidesOwnMarkAddsToItsWriters() {
    SideBuilder copy =
        table("id gone _op_type:text", "1,0,d", "2,1,u", "3,0,u").pipeline(Pipeline.OLAKE);

    assertThat(check(table("id", "1", "3"), copy.softDelete("gone", "1")).counts())
        .isEqualTo(new Counts(1, 0, 1, 0, 0, 0));
    assertThat(check(table("id", "1"), copy.softDelete("_op_type", "u")).counts())
        .isEqualTo(new Counts(1, 0, 0, 0, 0, 0));
  }

  @Test
  void olakesNamesPairFromEitherSide() {
    SideBuilder copy = table("id order_no _op_type:text", "1,5,c").pipeline(Pipeline.OLAKE);

    assertThat(check(copy, table("id Order-No", "1,5")).verdict()).isEqualTo(Verdict.CONSISTENT);
  }
}
