package dev.crosscheck.report.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Coverage;
import dev.crosscheck.domain.result.DamagePattern;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Gap;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.domain.result.SchemaDifference;
import dev.crosscheck.domain.result.SideSummary;
import dev.crosscheck.domain.result.Verdict;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads a stored result. It is strict about whatever decides the verdict, and lets other fields be
 * absent or unknown, so that a release can add some.
 */
final class ResultReader {
  // A sample's value can be longer than Jackson allows by default.
  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final String path;

  ResultReader(String path) {
    this.path = path;
  }

  CheckResult read(String text) {
    try {
      return result(MAPPER.readTree(text));
    } catch (JsonProcessingException e) {
      // Jackson's message quotes the file, which can hold keys and values.
      throw damaged("it is not complete JSON");
    } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
      throw damaged("a time or a number in it is malformed");
    }
  }

  private CheckResult result(JsonNode root) {
    long version = number(root, "formatVersion");
    if (version > ResultWriter.FORMAT_VERSION) {
      throw new CheckException(
          ("%s has formatVersion %s, but this release reads up to %s; use the release that wrote"
                  + " it, or another --output folder")
              .formatted(path, version, ResultWriter.FORMAT_VERSION));
    }
    Findings findings = root.has("counts") ? findings(root) : null;
    String error = root.path("error").path("message").textValue();
    boolean onlyInconclusive =
        findings != null
            && findings.verdict() == Verdict.ERROR
            && Objects.equals(error, findings.inconclusive());
    CheckResult result =
        new CheckResult(
            text(root, "name"),
            text(root, "runId"),
            text(root, "toolVersion"),
            Instant.parse(text(root, "startedAt")),
            Instant.parse(text(root, "finishedAt")),
            root.path("source").path("table").textValue(),
            root.path("target").path("table").textValue(),
            root.path("scanType").textValue(),
            findings,
            onlyInconclusive ? null : error,
            root.path("job").isObject() ? root.path("job").toString() : "{}",
            root.path("recheckCommand").textValue());
    if (!result.verdict().label().equals(text(root, "verdict"))) {
      throw damaged("its verdict does not follow from its counts");
    }
    return result;
  }

  private Findings findings(JsonNode root) {
    JsonNode counts = root.path("counts");
    return new Findings(
        side(root.path("source")),
        side(root.path("target")),
        coverage(root.path("coverage")),
        new Counts(
            number(counts, Kind.MATCHED.label()),
            number(counts, Kind.DIFFERENT.label()),
            number(counts, Kind.MISSING_IN_TARGET.label()),
            number(counts, Kind.EXTRA_IN_TARGET.label()),
            number(counts, Kind.DUPLICATE.label()),
            number(counts, Kind.IN_FLIGHT.label())),
        list(root.path("columns"), this::column),
        new SchemaDifference(
            texts(root.path("schema").path("missingInTarget")),
            texts(root.path("schema").path("extraInTarget"))),
        list(root.path("samples"), this::sample),
        list(root.path("gaps"), this::gap),
        texts(root.path("notes")),
        root.path("inconclusive").textValue());
  }

  private SideSummary side(JsonNode side) {
    return new SideSummary(
        text(side, "table"),
        number(side, "rows"),
        side.path("snapshotId").textValue(),
        side.hasNonNull("lastCommit") ? Instant.parse(text(side, "lastCommit")) : null,
        side.path("connections").asInt(),
        seconds(side.path("longestStatementSeconds")),
        seconds(side.path("pausedSeconds")));
  }

  private Coverage coverage(JsonNode coverage) {
    return new Coverage(
        texts(coverage.path("key")),
        coverage.path("comparedColumns").asInt(),
        texts(coverage.path("excludedColumns")),
        coverage.has("keysListed") ? number(coverage, "keysListed") : null,
        coverage.has("keysOnNeitherSide") ? number(coverage, "keysOnNeitherSide") : null,
        seconds(coverage.path("maxLagSeconds")),
        seconds(coverage.path("waitedSeconds")),
        coverage.path("keysRechecked").asLong());
  }

  private ColumnFinding column(JsonNode column) {
    DamagePattern pattern =
        Stream.of(DamagePattern.values())
            .filter(known -> known.label().equals(column.path("pattern").textValue()))
            .findFirst()
            .orElse(null);
    return new ColumnFinding(
        text(column, "name"),
        number(column, "different"),
        pattern,
        column.path("hint").textValue());
  }

  private Gap gap(JsonNode gap) {
    return new Gap(
        text(gap, "column"), Long.parseLong(text(gap, "first")), Long.parseLong(text(gap, "last")));
  }

  private Sample sample(JsonNode sample) {
    Map<String, String> key = new LinkedHashMap<>();
    sample.path("key").forEachEntry((column, value) -> key.put(column, value.asText()));
    Kind kind =
        Stream.of(Kind.values())
            .filter(known -> known.label().equals(sample.path("kind").textValue()))
            .findFirst()
            .orElseThrow(() -> damaged("a sample's kind is unknown"));
    return new Sample(
        key, kind, texts(sample.path("columns")), list(sample.path("values"), this::cell));
  }

  private Sample.Cell cell(JsonNode cell) {
    return new Sample.Cell(
        text(cell, "column"), cell.path("source").textValue(), cell.path("target").textValue());
  }

  private static Duration seconds(JsonNode seconds) {
    return Duration.parse("PT" + seconds.decimalValue().toPlainString() + "S");
  }

  private static List<String> texts(JsonNode array) {
    return list(array, JsonNode::asText);
  }

  private static <T> List<T> list(JsonNode array, Function<JsonNode, T> item) {
    return array.valueStream().map(item).toList();
  }

  private String text(JsonNode parent, String field) {
    if (!parent.path(field).isTextual()) {
      throw damaged("it lacks the text '" + field + "'");
    }
    return parent.path(field).textValue();
  }

  private long number(JsonNode parent, String field) {
    if (!parent.path(field).isIntegralNumber() || parent.path(field).longValue() < 0) {
      throw damaged("it lacks the number '" + field + "'");
    }
    return parent.path(field).longValue();
  }

  private CheckException damaged(String why) {
    return new CheckException(
        path + " is not a result that can be read: " + why + "; run the job again to replace it");
  }
}
