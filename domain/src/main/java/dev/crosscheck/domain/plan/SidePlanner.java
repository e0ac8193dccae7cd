package dev.crosscheck.domain.plan;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.job.SoftDelete;
import dev.crosscheck.domain.job.TranslatorSetting;
import dev.crosscheck.domain.translate.CustomSchema;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.translate.Translators;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.ValueTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves one side's settings against its schema. */
final class SidePlanner {
  private static final int COLUMNS_LISTED_IN_AN_ERROR = 40;

  private final Role role;
  private final TableSchema schema;
  private final SideSettings settings;
  private final Problems problems;
  private final PipelineLayout layout;
  private final Map<String, SideColumn> asRead = new LinkedHashMap<>();
  private final Map<String, SideColumn> translated = new LinkedHashMap<>();

  SidePlanner(
      Role role, TableSchema schema, SideSettings settings, SqlCompiler sql, Problems problems) {
    this.role = role;
    this.schema = schema;
    this.settings = settings;
    this.problems = problems;
    this.layout = PipelineLayout.of(settings.pipeline());
    for (Column column : schema.columns()) {
      asRead.put(column.name(), SideColumn.stored(ColumnPath.of(column.name()), column.type()));
    }
    if (settings.customSchema() != null) {
      applyCustomSchema(settings.customSchema());
    }
    translated.putAll(asRead);
    for (int i = 0; i < settings.translators().size(); i++) {
      applyTranslator("translators[" + i + "]", settings.translators().get(i), sql);
    }
  }

  TableSchema schema() {
    return schema;
  }

  SideSettings settings() {
    return settings;
  }

  /** The columns that hold the table's data, not its writer's. */
  List<String> dataColumns() {
    return asRead.keySet().stream().filter(layout.isMetadata().negate()).toList();
  }

  SideColumn column(String exactName) {
    return requireNonNull(translated.get(exactName));
  }

  /** The exact name of a column that one of this side's settings names, or else a problem. */
  Optional<String> resolve(String setting, String name) {
    return resolveAs(role.label() + "." + setting, name);
  }

  Optional<String> resolveAs(String fullSetting, String name) {
    Optional<String> exact = Names.resolve(name, asRead.keySet());
    if (exact.isEmpty()) {
      String listed =
          asRead.keySet().stream()
              .limit(COLUMNS_LISTED_IN_AN_ERROR)
              .collect(Collectors.joining(", "));
      problems.add(
          "%s: %s has no column '%s'; it has %s%s"
              .formatted(
                  fullSetting,
                  schema.label(),
                  name,
                  listed,
                  asRead.size() > COLUMNS_LISTED_IN_AN_ERROR ? " and more" : ""));
    }
    return exact;
  }

  SidePlan plan(@Nullable String splitColumn) {
    return new SidePlan(version(), tombstones(), settings.where(), splitColumn);
  }

  private List<SideColumn> version() {
    List<String> preset = layout.versionColumns();
    if (!settings.latestBy().isEmpty() || preset.isEmpty()) {
      return settings.latestBy().stream()
          .flatMap(name -> require("latestBy", name).stream())
          .toList();
    }
    List<SideColumn> present = preset.stream().flatMap(name -> find(name).stream()).toList();
    return present.isEmpty() ? require("pipeline", preset.get(0)).stream().toList() : present;
  }

  /** A side's own marks add to its writer's, unless they are about the same column. */
  private List<Tombstone> tombstones() {
    SoftDelete own = settings.softDelete();
    SoftDelete preset = layout.softDelete();
    Map<ColumnPath, Tombstone> byColumn = new LinkedHashMap<>();
    if (preset != null) {
      (own == null ? require("pipeline", preset.column()) : find(preset.column()))
          .ifPresent(column -> byColumn.put(column.path(), Tombstone.of(column, preset.values())));
    }
    if (own != null) {
      require("softDelete", own.column())
          .ifPresent(column -> byColumn.put(column.path(), Tombstone.of(column, own.values())));
    }
    return List.copyOf(byColumn.values());
  }

  private Optional<SideColumn> require(String setting, String dottedName) {
    return find(dottedName).or(() -> resolve(setting, dottedName).map(asRead::get));
  }

  /** A column as it is before the translators, or else a field nested in one. */
  private Optional<SideColumn> find(String dottedName) {
    Optional<String> whole = Names.resolve(dottedName, asRead.keySet());
    if (whole.isPresent()) {
      return whole.map(asRead::get);
    }
    List<String> path = new ArrayList<>();
    ColumnType type = ColumnType.structOf(schema.columns());
    for (String name : dottedName.split("\\.", -1)) {
      Optional<Column> field =
          type.is(Family.ANY) ? Optional.empty() : Names.column(name, type.children());
      // No document may have the field yet, as before the first delete.
      if (field.isEmpty() && (schema.open() || type.is(Family.ANY))) {
        field = Optional.of(new Column(name, ValueTypes.ANY));
      }
      if (field.isEmpty() || type.is(Family.ARRAY)) {
        return Optional.empty();
      }
      path.add(field.get().name());
      type = field.get().type();
    }
    return Optional.of(SideColumn.stored(new ColumnPath(path), type));
  }

  private void applyCustomSchema(String ddl) {
    try {
      CustomSchema.parse(ddl)
          .forEach(
              (name, cast) ->
                  resolve("customSchema", name)
                      .ifPresent(exact -> asRead.computeIfPresent(exact, (n, c) -> c.then(cast))));
    } catch (CheckException e) {
      problems.add(role.label() + ".customSchema: " + e.getMessage());
    }
  }

  private void applyTranslator(String setting, TranslatorSetting translator, SqlCompiler sql) {
    Stream<String> names =
        translator.columns().isEmpty()
            ? asRead.keySet().stream()
                .filter(name -> Translators.appliesUnnamed(translator.step(), column(name).type()))
            : translator.columns().stream().flatMap(name -> resolve(setting, name).stream());
    for (String name : names.distinct().toList()) {
      SideColumn before = column(name);
      try {
        Column input = new Column(name, before.type());
        translated.put(name, before.then(Translators.of(translator.step(), input, sql)));
      } catch (CheckException e) {
        problems.add(role.label() + "." + setting + " on '" + name + "': " + e.getMessage());
      }
    }
  }
}
