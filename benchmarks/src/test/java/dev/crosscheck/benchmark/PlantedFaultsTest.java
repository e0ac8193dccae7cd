package dev.crosscheck.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.benchmark.data.Range;
import dev.crosscheck.benchmark.data.Scan;
import dev.crosscheck.benchmark.data.Shapes;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlantedFaultsTest {
  @ParameterizedTest
  @CsvSource({
    "reference,    5000000, 100,     50",
    "wrong-column, 5000000, 4999950, 50",
    "limit,        1000000, 20,      10",
  })
  void plantsTheFaultsThatTheManualStates(String name, long total, long different, long lost) {
    Case.Work work =
        Case.all(Path.of("unused"), 1).stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow()
            .work();

    assertThat(Counts.planted(work, work.data().tables().get(0)))
        .isEqualTo(new Counts(total, total - different - lost, different, lost, 0, 0, 0));
  }

  @Test
  void theLongKeyListRepeatsNoKeyAndHasNoNeighbours() {
    long[] keys = Scan.MANY_KEYS.numbers(new Range(1, 1000)).toArray();

    assertThat(keys).hasSize(4000).doesNotHaveDuplicates();
    assertThat(Arrays.stream(keys).filter(key -> key % 2 == 0)).isEmpty();
  }

  @Test
  void nearlyAllSkewedKeysLieInTheFirstHundredthOfTheRange() {
    GeneratedTable table = Shapes.skewed(10_000);
    List<Long> keys =
        table.range().numbers().mapToObj(number -> (Long) table.row(number)[0]).toList();
    long highest = keys.get(keys.size() - 1);

    assertThat(keys.stream().filter(key -> key <= highest / 100).count()).isEqualTo(9_900);
  }
}
