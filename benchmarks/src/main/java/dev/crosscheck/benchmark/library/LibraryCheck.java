package dev.crosscheck.benchmark.library;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.crosscheck.application.check.CheckContext;
import dev.crosscheck.application.check.TableCheck;
import dev.crosscheck.application.engine.InMemoryEngine;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.job.Mode;
import dev.crosscheck.domain.job.Pipeline;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.job.TranslatorSetting;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.spark.files.HadoopKeyFiles;
import dev.crosscheck.spark.iceberg.IcebergDatasource;
import dev.crosscheck.spark.iceberg.IcebergSettings;
import dev.crosscheck.spark.mongodb.MongoDbDatasource;
import dev.crosscheck.spark.mongodb.MongoDbSettings;
import dev.crosscheck.spark.mysql.MySqlDatasource;
import dev.crosscheck.spark.mysql.MySqlSettings;
import dev.crosscheck.spark.postgresql.PostgreSqlDatasource;
import dev.crosscheck.spark.postgresql.PostgreSqlSettings;
import dev.crosscheck.spark.runtime.SparkRuntime;
import dev.crosscheck.spark.server.ThrottleSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Checks as an auditor's program would: on the in-memory engine, one job after another, with the
 * product's datasources for its tables.
 *
 * <p>Arguments: the output folder, then the job files.
 */
public final class LibraryCheck {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final SparkRuntime NO_SETTINGS = new SparkRuntime(Map.of());
  private static final IcebergDatasource ICEBERG = new IcebergDatasource(NO_SETTINGS);

  private LibraryCheck() {}

  public static void main(String[] args) throws IOException {
    TableCheck check = new TableCheck(new InMemoryEngine(), new HadoopKeyFiles(NO_SETTINGS));
    int exitCode = 0;
    for (String file : List.of(args).subList(1, args.length)) {
      Job job = job(JSON.readTree(new File(file)));
      Findings findings = check.run(job, CheckContext.DEFAULTS);
      Counts counts = findings.counts();
      var result = JSON.createObjectNode();
      result.set("counts", JSON.valueToTree(counts));
      result.withObjectProperty("counts").put("total", counts.total());
      Path folder = Files.createDirectories(Path.of(args[0], job.name()));
      JSON.writeValue(folder.resolve("result.json").toFile(), result);
      exitCode = Math.max(exitCode, findings.verdict().exitCode());
    }
    System.exit(exitCode);
  }

  private static Job job(JsonNode job) {
    JsonNode mode = job.get("mode");
    Scope scope =
        switch (text(mode, "scanType")) {
          case "keybased" -> new Scope.ListedKeys(text(mode, "searchKeyPath"));
          case "limit" -> new Scope.Newest(mode.get("limitNumber").asInt());
          case "incremental" ->
              new Scope.ChangedSince(
                  text(mode, "changedColumn"), Instant.parse(text(mode, "since")));
          default -> new Scope.AllRows();
        };
    return new Job(
        text(job.get("source"), "table"),
        side(job.get("source")),
        side(job.get("target")),
        CompareSettings.DEFAULTS,
        new Mode(scope, Duration.parse("PT" + text(mode, "maxLag")), null, null),
        Disclosure.DEFAULTS);
  }

  private static Side side(JsonNode side) {
    List<TranslatorSetting> hashes = new ArrayList<>();
    for (JsonNode hash : side.path("translators")) {
      hashes.add(
          new TranslatorSetting(
              texts(hash.get("columns")),
              new TranslatorSetting.Hash("SHA-256", secret(hash, "salt"))));
    }
    List<String> key = side.has("pkColumns") ? texts(side.get("pkColumns")) : null;
    Pipeline pipeline = side.has("pipeline") ? Pipeline.KAFKA_CONNECT : null;
    return Side.of(
        table(side),
        new SideSettings(key, null, List.of(), hashes, null, null, List.of(), pipeline, null));
  }

  private static Table table(JsonNode side) {
    String host = text(side, "host");
    int port = side.path("port").asInt();
    String database = text(side, "database");
    String table = text(side, "table");
    String user = text(side, "username");
    Secret password = secret(side, "password");
    int connections = side.path("numPartitions").asInt();
    ThrottleSettings throttle = ThrottleSettings.DEFAULTS;
    return switch (text(side, "datasourceType")) {
      case "mysql" ->
          new MySqlDatasource()
              .open(
                  new MySqlSettings(
                      host,
                      port,
                      database,
                      table,
                      user,
                      password,
                      connections,
                      Map.of(),
                      throttle));
      case "postgresql" ->
          new PostgreSqlDatasource()
              .open(
                  new PostgreSqlSettings(
                      host,
                      port,
                      database,
                      null,
                      table,
                      user,
                      password,
                      connections,
                      Map.of(),
                      throttle));
      case "mongodb" ->
          new MongoDbDatasource()
              .open(
                  new MongoDbSettings(
                      null,
                      null,
                      secret(side, "uri"),
                      database,
                      table,
                      null,
                      null,
                      connections,
                      throttle));
      default -> {
        JsonNode catalog = side.get("catalogProperties");
        Map<String, Secret> properties =
            Map.of("type", secret(catalog, "type"), "warehouse", secret(catalog, "warehouse"));
        yield ICEBERG.open(
            new IcebergSettings(
                text(side, "catalog"), text(side, "namespace"), table, properties, null));
      }
    };
  }

  private static String text(JsonNode settings, String name) {
    return settings.path(name).asText();
  }

  private static Secret secret(JsonNode settings, String name) {
    return new Secret(text(settings, name));
  }

  private static List<String> texts(JsonNode list) {
    List<String> texts = new ArrayList<>();
    list.forEach(item -> texts.add(item.asText()));
    return texts;
  }
}
