package dev.crosscheck.bootstrap.jobfile;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.job.Secret;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a job's {@code report}, and fills in the environment's defaults. */
final class ReportSection {
  private final Set<String> knownTypes;
  private final Map<String, String> environment;
  private final Secrets secrets;

  ReportSection(Set<String> reporters, Map<String, String> environment, Secrets secrets) {
    this.knownTypes = new TreeSet<>(reporters);
    this.knownTypes.add("differences");
    this.environment = environment;
    this.secrets = secrets;
  }

  static Disclosure disclosure(Fields report) {
    Disclosure usual = Disclosure.DEFAULTS;
    int sampleSize =
        requireNonNullElse(report.value("sampleSize", Scalars::integer), usual.sampleSize());
    boolean keys = requireNonNullElse(report.value("showKeys", Scalars::bool), usual.showKeys());
    boolean values =
        requireNonNullElse(report.value("showValues", Scalars::bool), usual.showValues());
    Disclosure given = report.attempt("sampleSize", () -> new Disclosure(sampleSize, keys, values));
    return requireNonNullElse(given, usual);
  }

  /** Leaves out a reporter whose settings are faulty, lest it deliver to a default instead. */
  ReportSettings settings(Fields report) {
    Set<String> types = new LinkedHashSet<>();
    for (String type : report.texts("reportTypes")) {
      report.attempt("reportTypes", () -> types.add(Spelling.choose(type, knownTypes)));
    }
    int faults = report.faultCount();
    ReportSettings.Database database = database(report, types.contains("database"));
    if (report.faultCount() > faults) {
      types.remove("database");
    }
    faults = report.faultCount();
    ReportSettings.Webhook webhook = webhook(report, types.contains("webhook"));
    if (report.faultCount() > faults) {
      types.remove("webhook");
    }
    return new ReportSettings(
        types.isEmpty() ? List.of("console") : List.copyOf(types), database, webhook);
  }

  ReportSettings.Database database(Fields report, boolean used) {
    Fields fields = report.object("database");
    Secret url = fields.secret("url");
    String username = fields.lookedUp("username");
    Secret password = fields.secret("password");
    fields.rejectOthers();
    if (!used) {
      return new ReportSettings.Database(url, username, password);
    }
    return new ReportSettings.Database(
        url != null ? url : variable(report, "CROSSCHECK_DATABASE_URL", secrets::resolve),
        username != null
            ? username
            : variable(report, "CROSSCHECK_DATABASE_USERNAME", secrets::lookUp),
        password != null
            ? password
            : variable(report, "CROSSCHECK_DATABASE_PASSWORD", secrets::resolve));
  }

  private ReportSettings.Webhook webhook(Fields report, boolean used) {
    Fields fields = report.object("webhook");
    Secret url = fields.secret("url");
    ReportSettings.On on = fields.value("on", Scalars.oneOf(ReportSettings.On.class));
    fields.rejectOthers();
    return new ReportSettings.Webhook(
        url != null || !used ? url : variable(report, "CROSSCHECK_WEBHOOK_URL", secrets::resolve),
        requireNonNullElse(on, ReportSettings.On.FAILURE));
  }

  private <T> @Nullable T variable(Fields report, String name, Function<String, T> resolve) {
    String value = environment.getOrDefault(name, "");
    return value.isEmpty() ? null : report.attempt(name, () -> resolve.apply(value));
  }
}
