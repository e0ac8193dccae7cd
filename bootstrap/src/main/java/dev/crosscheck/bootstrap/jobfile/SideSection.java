package dev.crosscheck.bootstrap.jobfile;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.Pipeline;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.job.SoftDelete;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.inject.Provider;
import org.jspecify.annotations.Nullable;

/** Reads a job's {@code source} or {@code target}. */
final class SideSection {
  private static final String TYPE = "datasourceType";

  private final Map<String, Provider<Datasource<?>>> datasources;

  SideSection(Map<String, Provider<Datasource<?>>> datasources) {
    this.datasources = datasources;
  }

  /** The side; null where it has faults. */
  @Nullable Side read(Fields side) {
    Datasource<?> datasource = datasource(side);
    SideSettings settings = settings(side);
    if (datasource == null) {
      return null;
    }
    List<Shard<?>> shards = shards(side, datasource, true);
    side.rejectOthers();
    if (shards.isEmpty()) {
      return null;
    }
    String others = shards.size() == 1 ? "" : " (first of " + shards.size() + " shards)";
    return new Side(
        shards.get(0).label() + others,
        shards.stream().<Supplier<Table>>map(shard -> shard::open).toList(),
        settings);
  }

  /** Lists the tables beside the side's own, which may be unset; null where it has faults. */
  @Nullable Supplier<List<String>> tables(Fields side) {
    Datasource<?> datasource = datasource(side);
    settings(side);
    if (datasource == null) {
      return null;
    }
    List<Shard<?>> shards = shards(side, datasource, false);
    side.rejectOthers();
    return shards.isEmpty() ? null : shards.get(0)::listTables;
  }

  private @Nullable Datasource<?> datasource(Fields side) {
    Set<String> types = new TreeSet<>(datasources.keySet());
    side.require(TYPE, "give one of " + String.join(", ", types));
    String type = side.value(TYPE, text -> Spelling.choose(text, types));
    return type == null ? null : requireNonNull(datasources.get(type)).get();
  }

  private static SideSettings settings(Fields side) {
    return new SideSettings(
        side.has("pkColumns") ? side.texts("pkColumns") : null,
        side.text("keyColumn"),
        side.texts("excludedColumns"),
        TranslatorSection.read(side),
        side.text("where"),
        side.has("softDelete") ? softDelete(side.object("softDelete")) : null,
        side.texts("latestBy"),
        side.value("pipeline", Scalars.oneOf(Pipeline.class)),
        side.text("customSchema"));
  }

  private static @Nullable SoftDelete softDelete(Fields fields) {
    fields.require("column", "name the column that marks a delete");
    String column = fields.text("column");
    List<String> values = fields.texts("values");
    fields.rejectOthers();
    return column == null ? null : fields.attempt("", () -> new SoftDelete(column, values));
  }

  private static List<Shard<?>> shards(Fields side, Datasource<?> datasource, boolean needTable) {
    if (!side.has("shards")) {
      return Stream.<Shard<?>>ofNullable(shard(side, datasource, needTable)).toList();
    }
    List<JsonNode> overrides = side.items("shards");
    int faults = side.faultCount();
    // Read first on their own, so that a fault in them is not repeated for every shard.
    SettingsBinder.read(side, datasource.settingsType());
    if (overrides.isEmpty() || !overrides.stream().allMatch(JsonNode::isObject)) {
      side.fault("shards", "must list at least one object, such as [{\"table\": \"orders_0\"}]");
    }
    if (side.faultCount() > faults) {
      return List.of();
    }
    ObjectNode shared = side.only(SettingsBinder.fieldNames(datasource.settingsType()));
    Set<Shard<?>> shards = new LinkedHashSet<>();
    for (JsonNode override : overrides) {
      Fields fields = side.item("shards", Bases.merge(shared, (ObjectNode) override));
      Shard<?> shard = shard(fields, datasource, needTable);
      fields.rejectOthers();
      if (shard != null && !shards.add(shard)) {
        fields.fault("", "names the same table as an earlier shard; remove it");
      }
    }
    return List.copyOf(shards);
  }

  private static <S extends Record> @Nullable Shard<S> shard(
      Fields fields, Datasource<S> datasource, boolean needTable) {
    if (needTable) {
      fields.require("table", "name the table, view or collection");
    }
    S settings = SettingsBinder.bind(fields, datasource.settingsType());
    return settings == null || (needTable && !fields.has("table"))
        ? null
        : new Shard<>(datasource, settings);
  }

  private record Shard<S extends Record>(Datasource<S> datasource, S settings) {
    String label() {
      return datasource.label(settings);
    }

    Table open() {
      return datasource.open(settings);
    }

    List<String> listTables() {
      return datasource.listTables(settings);
    }
  }
}
