package dev.crosscheck.report.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.Coverage;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Gap;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.domain.result.SideSummary;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.text.ResultText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a result with the streaming generator, which starts much sooner than data binding. */
final class ResultWriter {
  /** Raised only when a field changes its meaning; new fields are added without it. */
  static final int FORMAT_VERSION = 1;

  private static final JsonFactory FACTORY = new JsonFactory();

  private final JsonGenerator json;

  private ResultWriter(JsonGenerator json) {
    this.json = json;
  }

  static String indented(CheckResult result) {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(separators)
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter);
    return text(result, json -> json.setPrettyPrinter(printer));
  }

  /** Pure ASCII, so that it survives a standard output of any encoding. */
  static String oneLine(CheckResult result) {
    return text(result, json -> json.enable(JsonWriteFeature.ESCAPE_NON_ASCII.mappedFeature()));
  }

  private static String text(CheckResult result, Consumer<JsonGenerator> style) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      style.accept(json);
      new ResultWriter(json).result(result);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private void result(CheckResult result) throws IOException {
    json.writeStartObject();
    json.writeNumberField("formatVersion", FORMAT_VERSION);
    optional("name", result.name());
    optional("runId", result.runId());
    optional("toolVersion", result.toolVersion());
    optional("startedAt", result.startedAt());
    optional("finishedAt", result.finishedAt());
    Findings findings = result.findings();
    side("source", result.sourceTable(), findings == null ? null : findings.source());
    side("target", result.targetTable(), findings == null ? null : findings.target());
    optional("scanType", result.scanType());
    optional("verdict", result.verdict().label());
    if (result.verdict() == Verdict.ERROR) {
      json.writeObjectFieldStart("error");
      optional("message", ResultText.error(result));
      json.writeEndObject();
    }
    if (findings != null) {
      findings(findings);
    }
    optional("recheckCommand", result.recheckCommand());
    json.writeFieldName("job");
    try (JsonParser job = FACTORY.createParser(result.jobJson())) {
      while (job.nextToken() != null) {
        json.copyCurrentEventExact(job);
      }
    }
    json.writeEndObject();
  }

  private void side(String field, @Nullable String table, @Nullable SideSummary side)
      throws IOException {
    json.writeObjectFieldStart(field);
    optional("table", side == null ? table : side.table());
    if (side != null) {
      json.writeNumberField("rows", side.rows());
      optional("snapshotId", side.snapshotId());
      optional("lastCommit", side.lastCommit());
      json.writeNumberField("connections", side.connections());
      seconds("longestStatementSeconds", side.longestStatement());
      seconds("pausedSeconds", side.paused());
    }
    json.writeEndObject();
  }

  private void findings(Findings findings) throws IOException {
    json.writeObjectFieldStart("counts");
    json.writeNumberField("total", findings.counts().total());
    for (Kind kind : Kind.values()) {
      json.writeNumberField(kind.label(), findings.counts().of(kind));
    }
    json.writeEndObject();
    json.writeNumberField("accuracy", findings.counts().accuracy());
    objects("columns", findings.columns(), this::column);
    json.writeObjectFieldStart("schema");
    texts("missingInTarget", findings.schema().missingInTarget());
    texts("extraInTarget", findings.schema().extraInTarget());
    json.writeEndObject();
    coverage(findings.coverage());
    texts("notes", findings.notes());
    optional("inconclusive", findings.inconclusive());
    objects("gaps", findings.gaps(), this::gap);
    objects("samples", findings.samples(), this::sample);
  }

  private void coverage(Coverage coverage) throws IOException {
    json.writeObjectFieldStart("coverage");
    texts("key", coverage.key());
    json.writeNumberField("comparedColumns", coverage.comparedColumns());
    texts("excludedColumns", coverage.excludedColumns());
    if (coverage.keysListed() != null) {
      json.writeNumberField("keysListed", coverage.keysListed());
    }
    if (coverage.keysOnNeitherSide() != null) {
      json.writeNumberField("keysOnNeitherSide", coverage.keysOnNeitherSide());
    }
    seconds("maxLagSeconds", coverage.maxLag());
    seconds("waitedSeconds", coverage.waited());
    json.writeNumberField("keysRechecked", coverage.keysRechecked());
    json.writeEndObject();
  }

  private void column(ColumnFinding column) throws IOException {
    optional("name", column.name());
    json.writeNumberField("different", column.different());
    optional("pattern", column.pattern() == null ? null : column.pattern().label());
    optional("hint", column.hint());
  }

  // The ends are text, as all keys are: many JSON readers round a long.
  private void gap(Gap gap) throws IOException {
    optional("column", gap.column());
    optional("first", gap.first());
    optional("last", gap.last());
    json.writeNumberField("keys", gap.keys());
  }

  private void sample(Sample sample) throws IOException {
    json.writeObjectFieldStart("key");
    for (Map.Entry<String, String> part : sample.key().entrySet()) {
      json.writeStringField(part.getKey(), part.getValue());
    }
    json.writeEndObject();
    optional("kind", sample.kind().label());
    texts("columns", sample.columns());
    if (!sample.values().isEmpty()) {
      objects("values", sample.values(), this::cell);
    }
  }

  private void cell(Sample.Cell cell) throws IOException {
    json.writeStringField("column", cell.column());
    json.writeStringField("source", cell.source());
    json.writeStringField("target", cell.target());
  }

  private <T> void objects(String field, List<T> items, Fields<T> fields) throws IOException {
    json.writeArrayFieldStart(field);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void texts(String field, List<String> texts) throws IOException {
    json.writeFieldName(field);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }

  /** Writes a value as text, and nothing for null. */
  private void optional(String field, @Nullable Object value) throws IOException {
    if (value != null) {
      json.writeStringField(field, value.toString());
    }
  }

  private void seconds(String field, Duration duration) throws IOException {
    json.writeFieldName(field);
    json.writeNumber(
        BigDecimal.valueOf(duration.toSeconds())
            .add(BigDecimal.valueOf(duration.toNanosPart(), 9))
            .stripTrailingZeros()
            .toPlainString());
  }

  private interface Fields<T> {
    void write(T item) throws IOException;
  }
}
