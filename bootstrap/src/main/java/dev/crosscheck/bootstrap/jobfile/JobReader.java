package dev.crosscheck.bootstrap.jobfile;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.run.LoadedJob;
import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.job.Mode;
import dev.crosscheck.domain.job.Tolerance;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.inject.Provider;
import org.jspecify.annotations.Nullable;

/** Validates a job file, looks its secrets up, and reports all its faults at once. */
public final class JobReader {
  private static final int MOST_FAULTS = 50;

  private final SideSection sides;
  private final ReportSection reports;
  private final Secrets secrets;

  /** Takes the datasources by their {@code datasourceType}, and the reporters' names. */
  public JobReader(
      Map<String, Provider<Datasource<?>>> datasources,
      Set<String> reporters,
      Map<String, String> environment,
      Secrets secrets) {
    this.sides = new SideSection(datasources);
    this.reports = new ReportSection(reporters, environment, secrets);
    this.secrets = secrets;
  }

  /** Reads the job; a {@code since} that is a duration counts back from the given time. */
  public LoadedJob read(JobFile file, Instant now) {
    List<String> faults = new ArrayList<>(file.faults());
    ObjectNode effective = JsonFile.JSON.createObjectNode().put("name", file.name());
    Fields root = new Fields("", file.content(), effective, faults, secrets);
    root.text("name");
    root.has("extends");
    root.has("$schema");
    if (faults.isEmpty()) {
      root.require("source", "describe the table that is copied");
      root.require("target", "describe the copy");
    }
    Side source = root.has("source") ? sides.read(root.object("source")) : null;
    Side target = root.has("target") ? sides.read(root.object("target")) : null;
    CompareSettings compare = compare(root.object("compare"));
    Mode mode = ModeSection.read(root.object("mode"), now);
    Fields report = root.object("report");
    Disclosure disclosure = ReportSection.disclosure(report);
    ReportSettings reportSettings = reports.settings(report);
    report.rejectOthers();
    root.rejectOthers();
    Job job =
        source == null || target == null || !faults.isEmpty()
            ? null
            : new Job(file.name(), source, target, compare, mode, disclosure);
    return new LoadedJob(job, shortened(faults), reportSettings, effective.toString());
  }

  /** The tables of a base file's source. */
  public List<String> sourceTables(JobFile base) {
    List<String> faults = new ArrayList<>(base.faults());
    Fields root = fields(base, faults);
    if (faults.isEmpty()) {
      root.require("source", "describe the database whose tables are copied");
    }
    throwIfAny(faults);
    Supplier<List<String>> tables = sides.tables(root.object("source"));
    throwIfAny(faults);
    return requireNonNull(tables).get();
  }

  /** The history database that a job reports to, by its own settings or the environment's. */
  public ReportSettings.Database historyDatabase(JobFile file) {
    List<String> faults = new ArrayList<>(file.faults());
    ReportSettings.Database database =
        reports.database(fields(file, faults).object("report"), true);
    throwIfAny(faults);
    return database;
  }

  /** A job's reports, where those that its webhook needs are in order. */
  public ReportSettings webhookSettings(JobFile file) {
    List<String> faults = new ArrayList<>();
    ReportSettings settings = reports.settings(fields(file, faults).object("report"));
    if (!settings.types().contains("webhook")
        || settings.webhook().on() == ReportSettings.On.CHANGE) {
      throwIfAny(faults);
    }
    return settings;
  }

  private Fields fields(JobFile file, List<String> faults) {
    return new Fields("", file.content(), JsonFile.JSON.createObjectNode(), faults, secrets);
  }

  private static CompareSettings compare(Fields fields) {
    CompareSettings compare =
        new CompareSettings(
            fields.map("columnMapping", Fields::text),
            fields.map("tolerances", (columns, name) -> tolerance(columns.object(name))));
    fields.rejectOthers();
    return compare;
  }

  private static @Nullable Tolerance tolerance(Fields fields) {
    Tolerance tolerance = SettingsBinder.bind(fields, Tolerance.class);
    fields.rejectOthers();
    return tolerance;
  }

  private static void throwIfAny(List<String> faults) {
    if (!faults.isEmpty()) {
      throw new CheckException(String.join("\n", shortened(faults)));
    }
  }

  private static List<String> shortened(List<String> faults) {
    List<String> shown = new ArrayList<>(faults.stream().distinct().toList());
    int more = shown.size() - MOST_FAULTS;
    if (more > 0) {
      shown.subList(MOST_FAULTS, shown.size()).clear();
      shown.add("and " + more + " more faults");
    }
    return shown;
  }
}
