package dev.crosscheck.spark.mongodb;

import static dev.crosscheck.application.fixture.SideBuilder.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoDatabase;
import dev.crosscheck.application.fixture.Checks;
import dev.crosscheck.application.fixture.SideBuilder;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.TranslatorSetting;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.testing.MongoDbServer;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole checks of a collection, whose columns and types only its documents tell. */
@Tag("server")
class MongoDbCheckTest extends Checks {
  private final MongoDatabase database = MongoDbServer.shared().newDatabase();

  @Test
  void aPartialScanFindsARemovedFieldThatTheCopyKept() {
    // The one document with a coupon is in neither the sample nor the list.
    Documents.insert(
        database,
        "t",
        IntStream.range(0, 500).mapToObj(n -> "{_id: " + n + (n == 250 ? ", Coupon: 1}" : "}")));
    listKeys("5", "6");

    Findings findings =
        check(collection(table("_id")), table("_id coupon loaded_at", "5,1,9", "6,NULL,9").build());

    assertThat(findings.counts()).isEqualTo(new Counts(1, 1, 0, 0, 0, 0));
    assertThat(findings.schema().extraInTarget()).containsExactly("loaded_at");
    assertThat(findings.notes()).anyMatch(note -> note.contains("searched for loaded_at,"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {b: 1.5, a: 'x'}                          | text    | {"a": "x", "b": 1.50}                                   | {"a":"x"}
          {o: {$oid: '65a000000000000000000001'}}   | text    | {"o": {"$oid": "65a000000000000000000001"}}             | {"o":"65a000000000000000000001"}
          {at: {$date: 1500}, none: null}           | text    | {"at":{"$date":{"$numberLong":"1500"}}}                 | {"at":{"$date":1501}}
          {$date: 1500}                             | integer | 1500                                                    | 1500000
          {$date: 1000}                             | text    | 1970-01-01T00:00:01.000Z                                | 1970-01-01T00:00:01.001Z
          9                                         | text    | 009                                                     | 90
          1.5                                       | text    | 1.50                                                    | 1.51
          """)
  void aKeyPairsWithEverySpellingOfItAndNoOther(String id, String type, String same, String other) {
    Documents.insert(database, "t", "{_id: " + id + "}");
    Side copy = table("_id:" + type, same + "|", other + "|").build();

    assertThat(check(collection(table("_id")), copy).counts())
        .isEqualTo(new Counts(1, 0, 0, 1, 0, 0));
    assertThat(check(collection(table("_id").key()), copy).counts())
        .isEqualTo(new Counts(1, 0, 0, 1, 0, 0));
  }

  @Test
  void aMisspeltFieldThatChoosesRowsIsAnError() {
    Documents.insert(database, "t", "{_id: 1, v: 1}");
    scope = new Scope.Newest(5);

    for (SideBuilder settings :
        List.of(
            table("_id").key("nope"),
            table("_id").keyColumn("nope"),
            table("_id").latestBy("nope"))) {
      assertThatThrownBy(() -> check(collection(settings), table("_id v nope").build()))
          .hasMessageContaining("no field 'nope'");
    }
  }

  @Test
  void limitByADocumentKeySeesExtraRowsInItsJsonText() {
    Documents.insert(database, "t", "{_id: {n: 4}}", "{_id: {n: 5}}");
    scope = new Scope.Newest(1);
    Side copy = table("_id:text", "{\"n\": 4}", "{\"n\": 5}", "{\"n\": 10}").build();

    assertThat(check(collection(table("_id")), copy).counts().extraInTarget()).isEqualTo(1);
  }

  @Test
  void aRareFieldOfTheCopyDiffersFromAColumnOfNulls() {
    Documents.insert(
        database,
        "t",
        IntStream.range(0, 500).mapToObj(n -> "{_id: " + n + (n == 250 ? ", memo: 1}" : "}")));

    assertThat(
            check(table("_id Memo", 500, n -> n + ",NULL").build(), collection(table("_id")))
                .counts())
        .isEqualTo(new Counts(499, 1, 0, 0, 0, 0));
  }

  @Test
  void aCollectionLacksAColumnOnlyIfTheSourceHasAValueInIt() {
    Documents.insert(database, "t", "{id: 1}");

    assertThat(check(table("id memo", "1,NULL").build(), collection(table("id"))).verdict())
        .isEqualTo(Verdict.CONSISTENT);
    assertThat(
            check(table("id memo", "1,5").build(), collection(table("id")))
                .schema()
                .missingInTarget())
        .containsExactly("memo");
  }

  @Test
  void nestedSettingsResolveInAnyLetterCase() {
    Documents.insert(
        database, "t", "{id: 1, Meta: {Seq: 1, Op: 'I'}}", "{id: 1, Meta: {Seq: 2, Op: 'D'}}");
    Side log = collection(table("id").latestBy("meta.seq").softDelete("meta.op", "D"));

    assertThat(check(table("id", "1").build(), log).counts())
        .isEqualTo(new Counts(0, 0, 1, 0, 0, 0));
  }

  @Test
  void aZoneAppliesToTextThatNamesNone() {
    Documents.insert(
        database,
        "t",
        "{_id: 1, at: '2024-01-01 09:00:00'}",
        "{_id: 2, at: '2024-01-01T00:00:00Z'}");
    Side source =
        collection(
            table("_id").translate("at", new TranslatorSetting.Timezone(ZoneId.of("Asia/Seoul"))));

    assertThat(
            check(
                    source,
                    table("_id at:timestamp(6)", "1,2024-01-01T00:00", "2,2024-01-01T00:00")
                        .build())
                .counts())
        .isEqualTo(new Counts(2, 0, 0, 0, 0, 0));
  }

  private Side collection(SideBuilder settings) {
    return Side.of(Documents.open(database, "t", 1), settings.settings());
  }
}
