package dev.crosscheck.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PaymentAuditTest {
  @Test
  void findsTheAlteredAndTheLostPaymentAsTheManualShows() throws IOException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream out = System.out;
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      PaymentAudit.main(new String[0]);
    } finally {
      System.setOut(out);
    }

    assertThat(printed.toString(UTF_8).lines())
        .containsExactly(
            "inconsistent, 50.00% match", "{id=2} different [amount]", "{id=3} missingInTarget []");
    assertThat(
            Files.readString(Path.of(System.getProperty("crosscheck.root"), "docs", "library.md")))
        .contains(printed.toString(UTF_8));
  }

  @Test
  void hasNoSparkOnItsClassPath() {
    assertThatThrownBy(() -> Class.forName("org.apache.spark.SparkConf"))
        .isInstanceOf(ClassNotFoundException.class);
  }
}
