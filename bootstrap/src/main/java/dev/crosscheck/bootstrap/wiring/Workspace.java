package dev.crosscheck.bootstrap.wiring;

import dev.crosscheck.application.report.History;
import dev.crosscheck.application.run.QueuedJob;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.bootstrap.settings.SparkSettings;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A command's jobs, each wired to the adapters that its Spark settings call for. */
public final class Workspace implements AutoCloseable {
  /** One job and its adapters. */
  public record Member(JobFile file, Toolkit toolkit) {}

  private final List<Member> members = new ArrayList<>();
  private final List<SparkRuntime> runtimes = new ArrayList<>();
  private final List<String> notes;
  private final CommandGraph graph;

  /** See {@link SparkSettings#add} for {@code viaSubmit}. Nothing is started or connected yet. */
  public Workspace(Host host, Secrets secrets, List<JobFile> jobs, boolean viaSubmit) {

    SparkSettings settings = new SparkSettings(host, secrets);
    List<Map.Entry<JobFile, Map<String, String>>> ownSettings = new ArrayList<>();
    for (JobFile job : jobs) {
      try {
        ownSettings.add(Map.entry(job, settings.add(job, viaSubmit)));
      } catch (CheckException e) {
        ownSettings.add(Map.entry(job.withFault(String.valueOf(e.getMessage())), Map.of()));
      }
    }
    notes = settings.notes();
    graph = DaggerCommandGraph.factory().create(host, secrets);
    Map<Map<String, String>, Toolkit> toolkits = new HashMap<>();
    for (Map.Entry<JobFile, Map<String, String>> job : ownSettings) {
      Toolkit toolkit =
          toolkits.computeIfAbsent(job.getValue(), own -> wire(settings.complete(own)));
      members.add(new Member(job.getKey(), toolkit));
    }
  }

  private Toolkit wire(Map<String, String> settings) {
    SparkRuntime runtime = new SparkRuntime(settings);
    runtimes.add(runtime);
    return graph.jobGraphs().create(runtime).toolkit();
  }

  public List<Member> members() {
    return List.copyOf(members);
  }

  /** The adapters of the job of that name. */
  public Toolkit toolkitOf(JobFile job) {
    return members.stream()
        .filter(member -> member.file().name().equals(job.name()))
        .findFirst()
        .orElseThrow()
        .toolkit();
  }

  public List<QueuedJob> queue() {
    Instant now = Instant.now();
    return members.stream().map(member -> member.toolkit().queue(member.file(), now)).toList();
  }

  /** Which of the jobs' Spark settings cannot apply. */
  public List<String> notes() {
    return notes;
  }

  public History history() {
    return graph.history();
  }

  public void startSpark() {
    runtimes.get(0).session();
  }

  @Override
  public void close() {
    runtimes.forEach(SparkRuntime::close);
  }
}
