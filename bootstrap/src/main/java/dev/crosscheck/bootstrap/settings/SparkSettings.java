package dev.crosscheck.bootstrap.settings;

import dev.crosscheck.application.secret.Credentials;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.process.Logs;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.error.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Works out each job's Spark settings, from what the process was started with and the job's {@code
 * sparkConfig}. Catalogs and file systems are each job's own; the rest belong to the one session.
 */
public final class SparkSettings {
  private static final String REDACTION = "spark.redaction.regex";

  private static final Map<String, String> LOCAL =
      Map.of(
          "spark.master", "local[*]",
          "spark.driver.host", "127.0.0.1",
          "spark.driver.bindAddress", "127.0.0.1",
          "spark.ui.enabled", "false",
          "spark.sql.autoBroadcastJoinThreshold", "-1",
          // Else a task that runs out of memory ends the process, and every other job with it.
          "spark.executor.killOnFatalError.depth", "0");

  private static final Pattern OWN =
      Pattern.compile("spark\\.(sql\\.catalog\\.|sql\\.defaultCatalog|hadoop\\.|crosscheck\\.).*");
  private static final Pattern FROM_DEFAULTS =
      Pattern.compile(
          "spark\\.(sql\\.(?!extensions|queryExecutionListeners)|hadoop\\.|crosscheck\\.|local\\.dir).*");
  private static final Pattern AT_LAUNCH =
      Pattern.compile(
          "spark\\.(master|remote|submit\\..*|driver\\.(?!maxResultSize).*|jars(\\..*)?|files|archives"
              + "|yarn\\.(queue|maxAppAttempts))");
  private static final Pattern FOR_CLUSTERS =
      Pattern.compile(
          "spark\\.((executor|executorEnv|dynamicAllocation|yarn|kubernetes|shuffle\\.service|speculation)"
              + "(\\..*)?|cores\\.max|task\\.cpus)");

  private final Host host;
  private final Secrets secrets;
  private final Map<String, String> defaults = new TreeMap<>();
  private final Map<String, String> fixed = new TreeMap<>();
  private final Map<String, String> shared = new TreeMap<>();
  private final Set<String> redacted = new TreeSet<>();
  private final Set<String> ignored = new TreeSet<>();
  private final Set<String> contested = new TreeSet<>();

  public SparkSettings(Host host, Secrets secrets) {
    this.host = host;
    this.secrets = secrets;
    defaults.putAll(Logs.sparkSettings(host));
    if (!host.isSubmitted()) {
      fixed.putAll(LOCAL);
      defaults.putAll(SparkDefaults.ofConfDir(host));
      defaults.keySet().removeIf(FROM_DEFAULTS.asMatchPredicate().negate());
    }
    fixed.putAll(host.sparkProperties());
    defaults.forEach(secrets::rememberProperty);
    fixed.forEach(secrets::rememberProperty);
  }

  /**
   * Takes a job's settings in, and returns those that are its own.
   *
   * @param viaSubmit whether our {@code submit} gave Spark the job's settings, but for its secrets
   */
  public Map<String, String> add(JobFile job, boolean viaSubmit) {
    Problems problems = new Problems();
    Map<String, String> own = new TreeMap<>();
    job.sparkConfig()
        .forEach(
            (name, text) -> {
              try {
                if (!viaSubmit || Credentials.mayHoldOne(name, text)) {
                  add(name, text, viaSubmit, own);
                }
              } catch (CheckException e) {
                problems.add("mode.sparkConfig." + name + ": " + e.getMessage());
              }
            });
    problems.throwIfAny();
    return own;
  }

  private void add(String name, String text, boolean viaSubmit, Map<String, String> own) {
    if (name.equals(DriverMemory.SETTING) && !host.isSubmitted()) {
      DriverMemory.check(text);
      return;
    }
    String value = secrets.resolveProperty(name, text).reveal();
    if (Credentials.isReference(text)) {
      redacted.add(Pattern.quote(name.replaceFirst("^spark\\.hadoop\\.", "")));
    }
    if (value.equals(fixed.get(name))) {
      return;
    }
    if ((fixed.containsKey(name) && !viaSubmit)
        || !name.startsWith("spark.")
        || AT_LAUNCH.matcher(name).matches()
        || (!host.isSubmitted() && FOR_CLUSTERS.matcher(name).matches())) {
      ignored.add(name);
    } else if (OWN.matcher(name).matches()) {
      own.put(name, value);
    } else if (!shared.computeIfAbsent(name, first -> value).equals(value)) {
      contested.add(name);
    }
  }

  /** All the settings of a job with these of its own, once every job is added. */
  public Map<String, String> complete(Map<String, String> own) {
    Map<String, String> settings = new TreeMap<>(defaults);
    settings.putAll(fixed);
    settings.putAll(shared);
    settings.putAll(own);
    // Spark's own pattern misses addresses with a login, and a REST catalog's credential.
    List<String> patterns = new ArrayList<>(redacted);
    Optional.ofNullable(settings.get(REDACTION)).ifPresent(patterns::add);
    patterns.addAll(List.of(Credentials.NAME_REGEX, Credentials.LOGIN_REGEX));
    settings.put(REDACTION, String.join("|", patterns));
    return settings;
  }

  /** Says which settings of the added jobs have no effect. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!ignored.isEmpty()) {
      String where = host.isSubmitted() ? "once Spark is submitted" : "on this machine alone";
      notes.add(
          "these sparkConfig settings cannot apply " + where + ": " + String.join(", ", ignored));
    }
    if (!contested.isEmpty()) {
      notes.add(
          "the jobs share one Spark session, so only the first job's value applies for: "
              + String.join(", ", contested));
    }
    return notes;
  }
}
