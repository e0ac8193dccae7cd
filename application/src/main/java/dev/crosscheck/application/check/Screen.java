package dev.crosscheck.application.check;

import dev.crosscheck.application.block.PendingKeys;
import dev.crosscheck.application.block.Shipment;
import dev.crosscheck.application.compare.Choosing;
import dev.crosscheck.application.compare.Screening;
import dev.crosscheck.application.read.KeyList;
import dev.crosscheck.application.read.Window;
import dev.crosscheck.application.table.KeyFiles;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses the keys that a job's scope covers, and passes those whose digests agree. */
final class Screen {
  // Up to this, shipping the chosen rows whole costs less than reading their files a second time.
  private static final long BYTES_COMPARED_AT_ONCE = 96 << 20;
  private static final long ROWS_EXPECTED_TO_HAVE_CHANGED = 2_000_000;

  private final OpenJob open;
  private final Passes passes;
  private final KeyFiles keyFiles;
  private final ComparisonPlan firstPlan;

  Screen(OpenJob open, Passes passes, KeyFiles keyFiles) {
    this.open = open;
    this.passes = passes;
    this.keyFiles = keyFiles;
    this.firstPlan = open.firstPlan();
  }

  Suspects run() {
    if (open.hasOpenSchema()) {
      new CollectionScreen(open, passes).requireFieldsThatChooseRows();
    }
    Scope scope = open.job().mode().scope();
    if (scope instanceof Scope.ListedKeys listed) {
      return screenListed(KeyList.open(keyFiles, listed.path(), firstPlan), Role.SOURCE);
    } else if (scope instanceof Scope.ChangedSince changed) {
      Window window = Window.since(changed.since(), firstPlan.order());
      return screenKeys(
          keysIn(Map.of(Role.SOURCE, window, Role.TARGET, window), ROWS_EXPECTED_TO_HAVE_CHANGED));
    } else if (scope instanceof Scope.Newest newest) {
      Optional<Window> window = open.reader(Role.SOURCE).newest(firstPlan, newest.rows());
      if (window.isPresent()) {
        return screenNewest(window.get(), newest.rows());
      }
    }
    return screen(plan -> passes.readAll(plan, null, new Screening(plan, false)));
  }

  /**
   * For a list of translated keys that found nothing, and so was probably taken from the target.
   * Null for any other check.
   */
  @Nullable Suspects listedAsInTarget(Suspects first) {
    Long count = first.keysListed();
    if (!(open.job().mode().scope() instanceof Scope.ListedKeys listed)
        || count == null
        || count == 0
        || !firstPlan.isKeyTranslated()) {
      return null;
    }
    KeyList list = KeyList.open(keyFiles, listed.path(), firstPlan);
    if (list.isFromDifferences()) {
      return null;
    }
    passes.note(
        "No listed key exists as the source stores it, so the list was read as the target stores its keys.");
    return screenListed(list, Role.TARGET).outOfListed(count);
  }

  private Suspects screenListed(KeyList list, Role spelledAs) {
    ComparisonPlan plan = firstPlan.keysOnly();
    Passes.Done listed =
        passes.readList(plan, list, spelledAs, new Choosing(plan, Choosing.Also.EVERY_KEY));
    // A key that the pipeline left in clear text was listed hidden, and so cannot be asked for.
    PendingKeys keys =
        list.hidesKeys() ? adding(Choosing.Also.CLEAR_KEYS, listed.pending()) : listed.pending();
    return screenKeys(keys).outOfListed(listed.summary().listedKeys());
  }

  private PendingKeys adding(Choosing.Also others, PendingKeys chosen) {
    ComparisonPlan plan = firstPlan.withoutValues();
    PendingKeys more = passes.readAll(plan, chosen, new Choosing(plan, others)).pending();
    passes.release(chosen);
    return more;
  }

  private Suspects screenNewest(Window window, int rows) {
    if (window.columns().get(0).isConcealed()) {
      // Hashes have no order, so any row that only the target has may be beyond the window.
      return screenKeys(
          adding(Choosing.Also.EXTRA_KEYS, keysIn(Map.of(Role.SOURCE, window), rows)));
    }
    Map<Role, Window> windows =
        Map.of(Role.SOURCE, window, Role.TARGET, window.inKeyForms(Role.SOURCE));
    // Unless the key alone decides, a key's other rows may lie outside the window.
    boolean keyDecides =
        firstPlan.isOrderedByKey() && window.columns().stream().allMatch(ColumnPair::isAsStored);
    return keyDecides
        ? screen(plan -> passes.readWindows(plan, windows, rows, new Screening(plan, false)))
        : screenKeys(keysIn(windows, rows));
  }

  private PendingKeys keysIn(Map<Role, Window> windows, long rows) {
    ComparisonPlan plan = firstPlan.keysOnly();
    return passes
        .readWindows(plan, windows, rows, new Choosing(plan, Choosing.Also.EVERY_KEY))
        .pending();
  }

  private Suspects screenKeys(PendingKeys keys) {
    long bytes = passes.volumeOfKeys(firstPlan, keys, Shipment.WHOLE_ROWS).bytes();
    if (keys.count() == 0 || (bytes <= BYTES_COMPARED_AT_ONCE && !open.hasOpenSchema())) {
      return new Suspects(firstPlan, keys, null);
    }
    Set<Role> both = EnumSet.allOf(Role.class);
    Suspects suspects =
        screen(
            plan ->
                passes.readKeys(
                    "reading", plan, keys, both, Shipment.DIGESTS, new Screening(plan, true)));
    passes.release(keys);
    return suspects;
  }

  private Suspects screen(Function<ComparisonPlan, Passes.Done> pass) {
    if (open.hasOpenSchema()) {
      return new CollectionScreen(open, passes).run(pass);
    }
    Passes.Done done = pass.apply(firstPlan);
    return new Suspects(firstPlan, done.pending(), done.summary());
  }
}
