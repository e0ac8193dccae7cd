package dev.crosscheck.application.compare;

import dev.crosscheck.application.read.Reading;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.tally.Tally;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;

/** What one pass, or one of its reducing tasks, added up. */
public final class PassSummary implements Serializable {
  private static final long serialVersionUID = 1;

  final Tally tally;
  final Set<String> oftenDifferent = new HashSet<>();
  Reading sourceReading = Reading.NONE;
  Reading targetReading = Reading.NONE;
  long sourceRows;
  long targetRows;
  long pendingKeys;
  long listedKeys;

  PassSummary(Tally tally) {
    this.tally = tally;
  }

  void addAll(PassSummary other) {
    tally.addAll(other.tally);
    oftenDifferent.addAll(other.oftenDifferent);
    sourceReading = sourceReading.plus(other.sourceReading);
    targetReading = targetReading.plus(other.targetReading);
    sourceRows += other.sourceRows;
    targetRows += other.targetRows;
    pendingKeys += other.pendingKeys;
    listedKeys += other.listedKeys;
  }

  /** The final verdicts that the pass reached. */
  public Tally tally() {
    return tally;
  }

  public Reading reading(Role role) {
    return role.pick(sourceReading, targetReading);
  }

  /** The side's live rows among the keys that the pass was about. */
  public long rows(Role role) {
    return role.pick(sourceRows, targetRows);
  }

  /** The columns whose digests differed in the screen's sample of rows. */
  public Set<String> oftenDifferent() {
    return oftenDifferent;
  }

  public long pendingKeys() {
    return pendingKeys;
  }

  public long listedKeys() {
    return listedKeys;
  }
}
