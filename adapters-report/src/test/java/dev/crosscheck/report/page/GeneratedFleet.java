package dev.crosscheck.report.page;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A made-up year of daily results for 300 tables. */
final class GeneratedFleet {
  static final Instant NOW = Instant.parse("2024-03-01T08:00:00Z");

  private static final List<String> SYSTEMS =
      List.of(
          "ads",
          "billing",
          "catalog",
          "crm",
          "delivery",
          "ledger",
          "loyalty",
          "partners",
          "returns",
          "search",
          "shop",
          "stock",
          "support",
          "tax",
          "wallet");
  private static final List<String> TABLES =
      List.of(
          "accounts",
          "addresses",
          "audit_log",
          "coupons",
          "customers",
          "events",
          "invoices",
          "items",
          "messages",
          "order_lines",
          "orders",
          "payments",
          "prices",
          "refunds",
          "reviews",
          "sessions",
          "settings",
          "shipments",
          "tickets",
          "users");

  private GeneratedFleet() {}

  static List<Outcome> outcomes() {
    Random random = new Random(3);
    List<Outcome> outcomes = new ArrayList<>();
    for (String system : SYSTEMS) {
      for (String table : TABLES) {
        String name = system + "." + table;
        int pastIncident = random.nextInt(3) == 0 ? 10 + random.nextInt(340) : -100;
        int silentDays = name.equals("crm.tickets") ? 4 : name.equals("stock.items") ? 11 : 0;
        for (int ago = 364; ago >= silentDays; ago--) {
          boolean recovered = ago <= pastIncident && ago > pastIncident - 8;
          outcomes.add(outcome(name, ago, recovered ? 3L << (pastIncident - ago) : 0));
        }
      }
    }
    return outcomes;
  }

  private static Outcome outcome(String name, int ago, long missing) {
    Instant start = NOW.minus(Duration.ofDays(ago).plusHours(6));
    long different =
        name.equals("shop.orders") && ago < 12
            ? 41_190L * (12 - ago) / 12
            : name.equals("wallet.payments") && ago < 45 ? 13 : 0;
    Counts counts =
        new Counts(
            8_000_000,
            different,
            name.equals("billing.invoices") && ago < 3 ? 8_112 : missing,
            0,
            0,
            0);
    if (name.equals("ledger.events") && ago < 2) {
      return new Outcome(
          name,
          "day-" + ago,
          "0.1.0",
          start,
          start,
          null,
          null,
          "fullscan",
          Verdict.ERROR,
          null,
          "source: the server refused the login of user 'checker'");
    }
    String cause =
        different > 0
            ? Words.number(different)
                + " different in "
                + (different == 13 ? "amount (rounded)" : "paid_at (constant offset)")
            : counts.mismatches() > 0
                ? Words.number(counts.mismatches()) + " missing in target"
                : "";
    return new Outcome(
        name,
        "day-" + ago,
        "0.1.0",
        start,
        start.plusSeconds(90),
        "mysql " + name,
        "iceberg lake." + name,
        "fullscan",
        cause.isEmpty() ? Verdict.CONSISTENT : Verdict.INCONSISTENT,
        counts,
        cause);
  }
}
