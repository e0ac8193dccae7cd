package dev.crosscheck.application.compare;

import dev.crosscheck.application.block.ReadAccount;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.tally.Tally;
import java.io.Serializable;

/** What one pass, or one of its reducing tasks, added up. */
public final class PassSummary implements Serializable {
  private static final long serialVersionUID = 1;

  final Tally tally;
  final SuspectSample sample = new SuspectSample();
  ReadAccount sourceAccount = ReadAccount.NONE;
  ReadAccount targetAccount = ReadAccount.NONE;
  long sourceRows;
  long targetRows;
  long pendingKeys;
  long pendingSuccessors;
  long listedKeys;

  PassSummary(Tally tally) {
    this.tally = tally;
  }

  void addAll(PassSummary other) {
    tally.addAll(other.tally);
    sample.addAll(other.sample);
    sourceAccount = sourceAccount.plus(other.sourceAccount);
    targetAccount = targetAccount.plus(other.targetAccount);
    sourceRows += other.sourceRows;
    targetRows += other.targetRows;
    pendingKeys += other.pendingKeys;
    pendingSuccessors += other.pendingSuccessors;
    listedKeys += other.listedKeys;
  }

  /** The final verdicts that the pass reached. */
  public Tally tally() {
    return tally;
  }

  public ReadAccount account(Role role) {
    return role.pick(sourceAccount, targetAccount);
  }

  /** The side's live rows among the keys that the pass was about. */
  public long rows(Role role) {
    return role.pick(sourceRows, targetRows);
  }

  public SuspectSample sample() {
    return sample;
  }

  public long pendingKeys() {
    return pendingKeys;
  }

  public long pendingSuccessors() {
    return pendingSuccessors;
  }

  public long listedKeys() {
    return listedKeys;
  }
}
