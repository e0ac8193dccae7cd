package dev.crosscheck.application.check;

import static dev.crosscheck.application.fixture.SideBuilder.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.fixture.Checks;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.job.Tolerance;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Sample;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables with so many suspects, and such large rows, that the rows are not shipped whole. */
class ManySuspectsTest extends Checks {
  private static final int ROWS = 24_000;
  private static final String COLUMNS = "id a:decimal b note:text";
  private static final String NOTE = "x".repeat(1500);

  private final FakeClock clock = new FakeClock();
  private int sourceScans;

  @BeforeEach
  void turnTheClockByHand() {
    maxLag = Duration.ofSeconds(60);
    context = new CheckContext(Progress.SILENT, clock, null);
  }

  @Test
  void aTableThatIsWrongThroughoutIsReadOnceMoreAfterTheWait() {
    Findings findings =
        check(changing(i -> "0,0", i -> "0,0", true), changing(i -> "1,0", i -> "1,0", false));

    assertThat(findings.counts()).isEqualTo(new Counts(0, ROWS, 0, 0, 0, 0));
    assertThat(findings.coverage().waited()).isEqualTo(maxLag);
    assertThat(sourceScans).isEqualTo(2);
  }

  @Test
  void aBulkUpdateThatArrivesInTimeIsMatchedAndWhatItLostIsFound() {
    Findings findings =
        check(
            changing(i -> "1,0", i -> i == 3 ? "2,0" : "1,0", true),
            changing(i -> "0,0", i -> i == 7 ? "0,0" : i == 9 ? "1,5" : "1,0", false));

    assertThat(findings.counts()).isEqualTo(new Counts(ROWS - 2, 2, 0, 0, 0, 0));
    assertThat(findings.samples())
        .extracting(Sample::columns)
        .containsExactly(List.of("a"), List.of("b"));
  }

  @Test
  void aCopyWithinItsToleranceInEveryRowDoesNotWait() {
    compare = new CompareSettings(Map.of(), Map.of("a", new Tolerance(BigDecimal.ONE, null)));

    Findings findings =
        check(changing(i -> "0,0", i -> "0,0", true), changing(i -> "0.5,0", i -> "0.5,0", false));

    assertThat(findings.counts()).isEqualTo(new Counts(ROWS, 0, 0, 0, 0, 0));
    assertThat(findings.coverage().waited()).isZero();
  }

  @Test
  void aToleratedColumnHidesNoFaultInAnother() {
    compare = new CompareSettings(Map.of(), Map.of("a", new Tolerance(BigDecimal.ONE, null)));
    IntFunction<String> copy = i -> i == 77 ? "0.5,1" : "0.5,0";

    assertThat(check(changing(i -> "0,0", i -> "0,0", true), changing(copy, copy, false)).counts())
        .isEqualTo(new Counts(ROWS - 1, 1, 0, 0, 0, 0));
  }

  /** A live table whose columns {@code a} and {@code b} change as soon as time passes. */
  private Side changing(IntFunction<String> before, IntFunction<String> after, boolean isSource) {
    Table first = rows(before);
    Table later = rows(after);
    Table live = mock(Table.class);
    when(live.schema()).thenReturn(first.schema());
    when(live.size()).thenReturn(first.size());
    when(live.advance()).thenReturn(true);
    when(live.scan(any(), any()))
        .thenAnswer(
            call -> {
              sourceScans += isSource ? 1 : 0;
              return (clock.now().equals(Instant.EPOCH) ? first : later)
                  .scan(call.getArgument(0), call.getArgument(1));
            });
    return Side.of(live, SideSettings.DEFAULTS);
  }

  private static Table rows(IntFunction<String> values) {
    return table(COLUMNS, ROWS, i -> i + "," + values.apply(i) + "," + NOTE)
        .build()
        .shards()
        .get(0)
        .get();
  }
}
