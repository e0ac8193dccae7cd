package dev.crosscheck.application.check;

import dev.crosscheck.application.engine.ComparisonEngine;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.json.JacksonJsonParser;
import dev.crosscheck.application.read.SideReader;
import dev.crosscheck.application.shard.ShardedTable;
import dev.crosscheck.application.table.Snapshot;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.equality.JsonParser;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.plan.CollectionColumns;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.plan.PlanRequest;
import dev.crosscheck.domain.plan.Planner;
import dev.crosscheck.domain.recheck.LagPolicy;
import dev.crosscheck.domain.translate.SqlCompiler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A job whose two tables are open, and whose columns are paired. */
final class OpenJob implements AutoCloseable {
  private static final JsonParser JSON = new JacksonJsonParser();

  private final Job job;
  private final SqlCompiler sql;
  private final SideReader source;
  private final SideReader target;
  private final PlanRequest request;
  private final ComparisonPlan firstPlan;

  private OpenJob(Job job, ComparisonEngine engine, Table sourceTable, Table targetTable) {
    this.job = job;
    this.sql = engine.sqlCompiler();
    this.request =
        new PlanRequest(
            sourceTable.schema(),
            job.source().settings(),
            targetTable.schema(),
            job.target().settings(),
            job.compare(),
            job.mode().scope());
    Problems problems = new Problems();
    Optional<ComparisonPlan> plan =
        problems.attempt(() -> Planner.plan(new CollectionColumns(request).guessed(), JSON, sql));
    Optional<SideReader> sourceReader =
        problems.attempt(
            () -> new SideReader(Role.SOURCE, sourceTable, request.source().where(), engine));
    Optional<SideReader> targetReader =
        problems.attempt(
            () -> new SideReader(Role.TARGET, targetTable, request.target().where(), engine));
    problems.throwIfAny();
    this.firstPlan = plan.orElseThrow();
    this.source = sourceReader.orElseThrow();
    this.target = targetReader.orElseThrow();
  }

  static OpenJob open(Job job, ComparisonEngine engine) {
    Problems problems = new Problems();
    List<Table> tables = new ArrayList<>();
    try {
      for (Side side : List.of(job.source(), job.target())) {
        problems.attempt(() -> ShardedTable.open(side)).ifPresent(tables::add);
      }
      problems.throwIfAny();
      return new OpenJob(job, engine, tables.get(0), tables.get(1));
    } catch (RuntimeException e) {
      tables.forEach(Table::close);
      throw e;
    }
  }

  Job job() {
    return job;
  }

  SideReader reader(Role role) {
    return role.pick(source, target);
  }

  Table table(Role role) {
    return reader(role).table();
  }

  /** The plan before any row is read, when a collection's columns are still a guess. */
  ComparisonPlan firstPlan() {
    return firstPlan;
  }

  boolean hasOpenSchema() {
    return request.hasOpenSchema();
  }

  /** The plan for the fields that each side's documents turned out to have. */
  ComparisonPlan planFor(Function<Role, Set<String>> fieldsRead) {
    return Planner.plan(new CollectionColumns(request).found(fieldsRead), JSON, sql);
  }

  LagPolicy lagPolicy() {
    Optional<Snapshot> targetSnapshot = target.table().snapshot();
    boolean pinned =
        Stream.concat(source.table().snapshot().stream(), targetSnapshot.stream())
            .anyMatch(Snapshot::pinned);
    if (pinned) {
      return LagPolicy.NO_WAIT;
    } else if (job.mode().maxLag() != null) {
      return new LagPolicy(job.mode().maxLag(), null);
    }
    return targetSnapshot
        .map(snapshot -> LagPolicy.followingCommits(snapshot.dataCommits()))
        .orElse(LagPolicy.FOR_DATABASE);
  }

  @Override
  public void close() {
    try {
      source.table().close();
    } finally {
      target.table().close();
    }
  }
}
