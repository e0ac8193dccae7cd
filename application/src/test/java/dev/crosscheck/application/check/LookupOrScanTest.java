package dev.crosscheck.application.check;

import static dev.crosscheck.application.fixture.SideBuilder.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;

import dev.crosscheck.application.fixture.Checks;
import dev.crosscheck.application.fixture.SideBuilder;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/** How a server's rows are fetched once a large share of its keys is chosen. */
class LookupOrScanTest extends Checks {
  private static final int ROWS = 66_000;
  private static final String COLUMNS = "id v at:date";

  private final AtomicInteger keysLookedUp = new AtomicInteger();

  @Test
  void aRunOfKeysIsLookedUp() {
    assertThat(checkChanged(i -> i >= 44_000)).isEqualTo(new Counts(21_999, 1, 0, 0, 0, 0));
    assertThat(keysLookedUp).hasValue(22_000);
  }

  @Test
  void asManyScatteredKeysAreScannedFor() {
    assertThat(checkChanged(i -> i % 3 == 0)).isEqualTo(new Counts(21_999, 1, 0, 0, 0, 0));
    assertThat(keysLookedUp).hasValue(0);
  }

  @Test
  void aRunOfMostKeysIsScannedFor() {
    assertThat(checkChanged(i -> i >= 22_000)).isEqualTo(new Counts(43_999, 1, 0, 0, 0, 0));
    assertThat(keysLookedUp).hasValue(0);
  }

  private Counts checkChanged(IntPredicate changed) {
    scope = new Scope.ChangedSince("at", Instant.parse("2024-01-01T00:00:00Z"));
    Table source =
        mock(Table.class, delegatesTo(open(table(COLUMNS, ROWS, i -> row(i, 0, changed)))));
    doAnswer(call -> Optional.of(new Index(call.getArgument(0), changed, keysLookedUp)))
        .when(source)
        .lookup(any(), any());
    SideBuilder target = table(COLUMNS, ROWS, i -> row(i, i == 60_000 ? 1 : 0, changed));
    return check(Side.of(source, SideSettings.DEFAULTS), target.build()).counts();
  }

  private static String row(int id, int value, IntPredicate changed) {
    return id + "," + value + (changed.test(id) ? ",2024-06-01" : ",2020-06-01");
  }

  private static Table open(SideBuilder side) {
    return side.build().shards().get(0).get();
  }

  private record Index(Read read, IntPredicate changed, AtomicInteger asked)
      implements KeyLookup, KeyLookup.Session {
    @Override
    public int connections() {
      return 1;
    }

    @Override
    public int batchSize() {
      return 1000;
    }

    @Override
    public Session open() {
      return this;
    }

    @Override
    public RowCursor find(List<List<Value>> keys) {
      asked.addAndGet(keys.size());
      SideBuilder found =
          table(
              COLUMNS,
              keys.size(),
              i -> row((int) ((Value.Int) keys.get(i).get(0)).value(), 0, changed));
      return LookupOrScanTest.open(found).scan(read, new Selection.All()).splits().get(0).open();
    }

    @Override
    public void close() {}
  }
}
