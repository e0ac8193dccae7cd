package dev.crosscheck.application.check;

import dev.crosscheck.application.block.PendingKeys;
import dev.crosscheck.application.compare.PassSummary;
import dev.crosscheck.application.read.SideReader;
import dev.crosscheck.domain.plan.ComparisonPlan;
import org.jspecify.annotations.Nullable;

/**
 * The keys in scope that are not yet known to match.
 *
 * @param plan with a collection's true columns
 * @param screen null where so few keys were chosen that their rows are compared at once
 * @param keysListed null unless the keys came from files
 */
record Suspects(
    ComparisonPlan plan,
    PendingKeys keys,
    @Nullable PassSummary screen,
    @Nullable Long keysListed) {
  Suspects(ComparisonPlan plan, PendingKeys keys, @Nullable PassSummary screen) {
    this(plan, keys, screen, null);
  }

  Suspects outOfListed(long listed) {
    return new Suspects(plan, keys, screen, listed);
  }

  /** Whether a screen left so many suspects that confirming them reads the table again. */
  static boolean areLargeShare(PassSummary screen) {
    return SideReader.isLargeShare(
        screen.pendingKeys(), screen.pendingKeys() + screen.tally().counts().matched());
  }
}
