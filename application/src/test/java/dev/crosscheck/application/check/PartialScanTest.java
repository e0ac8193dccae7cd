package dev.crosscheck.application.check;

import static dev.crosscheck.application.fixture.SideBuilder.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.fixture.Checks;
import dev.crosscheck.application.fixture.SideBuilder;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.job.TranslatorSetting;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Findings;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A partial scan must not pass by choosing too few keys. */
class PartialScanTest extends Checks {
  @Test
  void limitOnAHashedKeySeesRowsThatOnlyTheTargetHas() {
    scope = new Scope.Newest(1);
    SideBuilder source =
        table("id:text", "a", "abc")
            .translate("id", new TranslatorSetting.Hash("MD5", Secret.NONE));

    assertThat(
            check(source, table("id:text", "900150983cd24fb0d6963f7d28e17f72", "0".repeat(32)))
                .counts())
        .isEqualTo(new Counts(1, 0, 0, 1, 0, 0));
  }

  @Test
  void limitGoesByEachKeysNewestVersionEvenIfThatIsOlderInOrder() {
    scope = new Scope.Newest(1);
    SideBuilder log =
        table("id at v seq", "1,101,0,0", "1,100,0,1", "1,1,0,2", "2,50,0,1")
            .keyColumn("at")
            .latestBy("seq");

    assertThat(check(log, table("id at v seq", "1,1,0,2", "2,50,9,1")).counts().different())
        .isEqualTo(1);
  }

  @Test
  void incrementalTakesTheWholeDayWhereASideHasOnlyDates() {
    scope = new Scope.ChangedSince("at", Instant.parse("2024-03-01T02:00:00Z"));

    assertThat(
            check(
                    table("id v at:date", "1,1,2024-03-01", "2,1,2024-02-29"),
                    table("id v at:timestamp(6)", "1,2,2024-03-01T00:00", "2,2,2024-02-29T00:00"))
                .counts())
        .isEqualTo(new Counts(0, 1, 0, 0, 0, 0));
  }

  @Test
  void incrementalReadsADocumentsSmallNumberAsSeconds() {
    scope = new Scope.ChangedSince("at", Instant.parse("2024-03-01T00:00:00Z"));

    assertThat(
            check(
                    table(
                        "id at:field",
                        "1,1710000000",
                        "2,1510000000",
                        "3,1710000000.5",
                        "4,1510000000.5"),
                    table("id at:field"))
                .counts())
        .isEqualTo(new Counts(0, 0, 2, 0, 0, 0));
  }

  @Test
  void aListThatFindsNothingIsReadInTheTargetsSpelling() {
    SideBuilder source =
        table("id:timestamp(6) v", "2024-01-01T09:00,1", "2024-01-01T18:00,1")
            .translate("id", new TranslatorSetting.Timezone(ZoneId.of("Asia/Seoul")));
    SideBuilder target = table("id:timestamp(6) v", "2024-01-01T00:00,2", "2024-01-01T09:00,1");

    for (String spelling : List.of("2024-01-01 00:00", "2024-01-01 09:00")) {
      listKeys(spelling);
      Findings findings = check(source, target);
      assertThat(findings.counts()).as(spelling).isEqualTo(new Counts(0, 1, 0, 0, 0, 0));
      assertThat(findings.coverage().keysOnNeitherSide()).isZero();
    }
  }

  @Test
  void aListedAccentIsFoundHoweverItIsComposed() {
    listKeys("cafe\u0301");

    Findings findings = check(table("id:text", "caf\u00e9"), table("id:text"));

    assertThat(findings.counts().missingInTarget()).isEqualTo(1);
    assertThat(findings.coverage().keysListed()).isEqualTo(1);
  }
}
