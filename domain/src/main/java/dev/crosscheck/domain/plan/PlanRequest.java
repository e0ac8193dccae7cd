package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.SideSettings;

/** A job's settings beside the two schemas that they are about. */
public record PlanRequest(
    TableSchema sourceSchema,
    SideSettings source,
    TableSchema targetSchema,
    SideSettings target,
    CompareSettings compare,
    Scope scope) {
  public boolean hasOpenSchema() {
    return sourceSchema.open() || targetSchema.open();
  }

  TableSchema schema(Role role) {
    return role.pick(sourceSchema, targetSchema);
  }

  SideSettings settings(Role role) {
    return role.pick(source, target);
  }

  PlanRequest withSchemas(TableSchema ofSource, TableSchema ofTarget) {
    return new PlanRequest(ofSource, source, ofTarget, target, compare, scope);
  }
}
