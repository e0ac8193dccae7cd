package dev.crosscheck.bootstrap.jobfile;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.job.TranslatorSetting;
import dev.crosscheck.domain.job.TranslatorSetting.Step;
import dev.crosscheck.domain.job.TranslatorSetting.TruncateTime;
import dev.crosscheck.domain.job.TranslatorSetting.ZeroDate;
import dev.crosscheck.domain.value.Names;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads a side's {@code translators}. */
final class TranslatorSection {
  private static final String FIELD = "translators";
  private static final List<String> TYPES =
      List.of(
          "json",
          "hash",
          "mask",
          "trim",
          "lowercase",
          "timezone",
          "truncateTime",
          "zeroDate",
          "sql");
  private static final Set<String> BARE = Set.of("json", "zeroDate");

  private TranslatorSection() {}

  static List<TranslatorSetting> read(Fields side) {
    List<TranslatorSetting> translators = new ArrayList<>();
    for (JsonNode item : side.items(FIELD)) {
      ObjectNode object =
          item instanceof ObjectNode given
              ? given
              : JsonFile.JSON.createObjectNode().set("type", item);
      Fields fields = side.item(FIELD, object);
      fields.require("type", "give one of " + String.join(", ", TYPES));
      String type = fields.value("type", text -> Spelling.choose(text, TYPES));
      if (type == null) {
        continue;
      }
      List<String> columns = fields.texts("columns");
      if (columns.isEmpty() && (fields.has("columns") || !BARE.contains(type))) {
        fields.fault(
            "columns",
            "name the columns, as in {\"type\": \"" + type + "\", \"columns\": [\"a\"]}");
      } else if (type.equals("sql") && columns.size() > 1) {
        fields.fault("columns", "an expression gives one column; add a translator for each");
      }
      Step step = fields.attempt("", () -> step(type, fields));
      fields.rejectOthers();
      if (step != null) {
        translators.add(new TranslatorSetting(columns, step));
      }
    }
    return translators;
  }

  /** A missing setting is noted as a fault, so what stands in for it here is never used. */
  private static Step step(String type, Fields fields) {
    return switch (type) {
      case "json" -> new TranslatorSetting.Json();
      case "trim" -> new TranslatorSetting.Trim();
      case "lowercase" -> new TranslatorSetting.Lowercase();
      case "hash" ->
          new TranslatorSetting.Hash(
              requireNonNullElse(fields.text("algorithm"), "SHA-256"),
              requireNonNullElse(fields.secret("salt"), Secret.NONE));
      case "mask" ->
          new TranslatorSetting.Mask(
              count(fields, "keepFirst"),
              count(fields, "keepLast"),
              requireNonNullElse(fields.text("with"), "*"));
      case "timezone" -> {
        fields.require("zone", "give one such as Asia/Seoul or +09:00");
        ZoneId zone = fields.value("zone", TranslatorSection::zone);
        yield new TranslatorSetting.Timezone(requireNonNullElse(zone, ZoneOffset.UTC));
      }
      case "truncateTime" -> {
        fields.require("unit", "give seconds or millis");
        TruncateTime.Unit unit = fields.value("unit", Scalars.oneOf(TruncateTime.Unit.class));
        yield new TruncateTime(requireNonNullElse(unit, TruncateTime.Unit.MILLIS));
      }
      case "zeroDate" ->
          new ZeroDate(
              requireNonNullElse(
                  fields.value("as", Scalars.oneOf(ZeroDate.As.class)), ZeroDate.As.NULL));
      default -> {
        fields.require("expression", "give one in Spark SQL");
        yield new TranslatorSetting.Sql(requireNonNullElse(fields.text("expression"), "NULL"));
      }
    };
  }

  private static int count(Fields fields, String name) {
    Integer count = fields.value(name, text -> Scalars.notNegative(Scalars.integer(text)));
    return requireNonNullElse(count, 0);
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(
          Names.resolve(text.strip(), ZoneId.getAvailableZoneIds()).orElse(text.strip()));
    } catch (DateTimeException e) {
      throw new CheckException(
          "'" + text + "' is no zone; give one such as Asia/Seoul or +09:00", e);
    }
  }
}
