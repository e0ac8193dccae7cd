package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.equality.Rule;
import dev.crosscheck.domain.job.Tolerance;
import dev.crosscheck.domain.translate.Cast;
import dev.crosscheck.domain.translate.Concealer;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueTypes;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source column, its copy, and the rule between them. */
public record ColumnPair(SideColumn source, SideColumn target, Rule rule) implements Serializable {

  /** Columns go by their source names. */
  public String name() {
    return source.name();
  }

  public SideColumn on(Role role) {
    return role.pick(source, target);
  }

  /** Whether neither side's values are changed before they are compared. */
  public boolean isAsStored() {
    return source.isAsStored() && target.isAsStored();
  }

  ColumnPair asKey() {
    return new ColumnPair(source, target, rule.forKey());
  }

  ColumnPair within(Tolerance tolerance) {
    return new ColumnPair(source, target, rule.within(tolerance));
  }

  /** Whether a side's values each have their own type, as a document's do. */
  boolean isUntyped() {
    return source.type().is(ColumnType.Family.ANY) || target.type().is(ColumnType.Family.ANY);
  }

  boolean joinsSameColumns(ColumnPair other) {
    return name().equals(other.name()) && target.name().equals(other.target.name());
  }

  /** Whether that side can be asked for a value by its key form. */
  public boolean isSearchable(Role role) {
    return on(role).isAsStored() && rule.hasOneSpelling(role);
  }

  /** What a searchable side would store for a key form; null if it can store nothing like it. */
  public @Nullable Value storedSpelling(Role role, Value keyForm) {
    Value spelling = rule.spelling(role, Cast.unmark(keyForm));
    return ValueTypes.holds(on(role).storedType(), spelling) ? spelling : null;
  }

  /** Whether either side hashes or masks this column. */
  public boolean isConcealed() {
    return concealer().isPresent();
  }

  /** A value of either side as a report may show it, even if the pipeline failed to hide it. */
  public Value shown(Value value) {
    return concealer().map(concealer -> concealer.conceal(value)).orElse(value);
  }

  /** The same, but also where the clear text is a token that only looks like a hash. */
  public Value shownBeside(Value otherSide, Value value) {
    boolean isItsClearText =
        concealer().filter(c -> c.apply(value, ValueTypes.ANY).equals(otherSide)).isPresent();
    return isItsClearText ? otherSide : shown(value);
  }

  private Optional<Concealer> concealer() {
    return source.concealer().or(target::concealer);
  }
}
