package dev.crosscheck.example;

import dev.crosscheck.application.check.CheckContext;
import dev.crosscheck.application.check.TableCheck;
import dev.crosscheck.application.engine.InMemoryEngine;
import dev.crosscheck.application.engine.InMemoryTable;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.plan.TableSchema;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Compares a ledger's payments with a bank's export of them, in plain Java and without Spark. */
public final class PaymentAudit {
  private PaymentAudit() {}

  public static void main(String[] arguments) {
    Job job =
        Job.of(
            "payments",
            Side.of(ledger(), SideSettings.DEFAULTS),
            Side.of(export(), SideSettings.DEFAULTS));
    Findings findings = new TableCheck(new InMemoryEngine()).run(job, CheckContext.DEFAULTS);

    System.out.println(
        findings.verdict().label() + ", " + findings.counts().accuracy() + "% match");
    for (Sample sample : findings.samples()) {
      System.out.println(sample.key() + " " + sample.kind().label() + " " + sample.columns());
    }
  }

  private static InMemoryTable ledger() {
    List<Column> columns =
        List.of(
            Column.of("id", Family.INTEGER),
            Column.of("amount", Family.DECIMAL),
            Column.of("paid_at", Family.TIMESTAMP));
    return new InMemoryTable(
        new TableSchema("ledger", columns, List.of("id"), false),
        List.of(
            booked(1, "19.90", "2024-03-01T09:30:00Z"),
            booked(2, "250.05", "2024-03-01T10:00:00Z"),
            booked(3, "7.00", "2024-03-01T11:15:00Z"),
            booked(4, "42.00", "2024-03-01T12:45:00Z")));
  }

  /** All text, as in a CSV file. Payments 1 and 4 are only spelled differently. */
  private static InMemoryTable export() {
    List<Column> columns =
        Stream.of("ID", "AMOUNT", "PAID_AT").map(name -> Column.of(name, Family.TEXT)).toList();
    return new InMemoryTable(
        new TableSchema("bank export", columns, List.of(), false),
        List.of(
            exported("001", "19.9", "2024-03-01T18:30:00+09:00"),
            exported("002", "250.50", "2024-03-01T10:00:00Z"),
            exported("004", "42", "2024-03-01T12:45:00Z")));
  }

  private static List<Value> booked(long id, String amount, String paidAt) {
    return List.of(
        new Value.Int(id),
        Value.number(new BigDecimal(amount)),
        Value.Timestamp.of(Instant.parse(paidAt)));
  }

  private static List<Value> exported(String... cells) {
    return Stream.of(cells).<Value>map(Value::text).toList();
  }
}
