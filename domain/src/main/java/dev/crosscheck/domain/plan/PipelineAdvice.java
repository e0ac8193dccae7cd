package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.job.Pipeline;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.job.SoftDelete;
import dev.crosscheck.domain.result.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Notices a target that is a change log or keeps tombstones, where the job does not say so. */
public final class PipelineAdvice {
  private static final String DELETE_FLAG = "(?i)_*(cdc_)?(op|op_type|operation|(is_)?deleted)";

  private PipelineAdvice() {}

  /** Names the setting to add, if the counts suggest that one is missing. */
  public static Optional<String> of(SideSettings target, ComparisonPlan plan, Counts counts) {
    List<String> ownColumns = plan.schema().extraInTarget();
    boolean silent =
        target.pipeline() == null && target.latestBy().isEmpty() && target.softDelete() == null;
    for (Pipeline pipeline : Pipeline.values()) {
      SoftDelete marker = PipelineLayout.of(pipeline).softDelete();
      if (silent && marker != null && ownColumns.contains(marker.column().split("\\.", 2)[0])) {
        return Optional.of(
            "The target has the columns that %s adds. If it wrote the table, add \"pipeline\": \"%s\" to the target."
                .formatted(pipeline.label(), pipeline.label()));
      }
    }
    List<String> advice = new ArrayList<>();
    if (counts.duplicate() > 0 && plan.target().version().isEmpty() && !ownColumns.isEmpty()) {
      advice.add(
          "If the target is a change log, name the columns that order a key's versions in its"
              + " \"latestBy\".");
    }
    if (counts.extraInTarget() + counts.duplicate() > 0 && plan.target().tombstones().isEmpty()) {
      ownColumns.stream()
          .filter(name -> name.matches(DELETE_FLAG))
          .findFirst()
          .map(
              "If the target keeps deleted rows and marks them in %s, add \"softDelete\"."
                  ::formatted)
          .ifPresent(advice::add);
    }
    return advice.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", advice));
  }
}
