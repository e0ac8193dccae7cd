package dev.crosscheck.application.discover;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
  @Test
  void namesEachUncoveredTableApartAndWithinTheFolder() {
    List<String> tables =
        List.of("orders", "Orders", "../etc", "a/b", "a b", "주문", "done", "base", "-x");

    assertThat(Discovery.newJobs(tables, Set.of("done"), List.of("BASE", "done")))
        .extracting(job -> job.table() + " > " + job.name())
        .containsExactly(
            "-x > _x",
            "../etc > _._etc",
            "Orders > Orders",
            "a b > a_b",
            "a/b > a_b-2",
            "base > base-2",
            "orders > orders-2",
            "주문 > 주문");
  }
}
