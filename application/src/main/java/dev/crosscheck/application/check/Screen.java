package dev.crosscheck.application.check;

import dev.crosscheck.application.block.PendingKeys;
import dev.crosscheck.application.compare.Choosing;
import dev.crosscheck.application.compare.Screening;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.read.Shipment;
import dev.crosscheck.application.read.Window;
import dev.crosscheck.application.table.KeyFiles;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the keys that a job's scope covers, and passes those whose digests agree. */
final class Screen {
  // Up to this, shipping the chosen rows whole costs less than reading their files a second time.
  private static final long BYTES_COMPARED_AT_ONCE = 96 << 20;
  private static final long ROWS_EXPECTED_TO_HAVE_CHANGED = 2_000_000;

  private static final long SUSPECTS_WORTH_A_SECOND_SCREEN = 100_000;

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
    Scope scope = open.job().mode().scope();
    if (scope instanceof Scope.ListedKeys listed) {
      Passes.Done chosen = readKeyFiles(listed.path());
      return screenKeys(chosen.pending(), chosen.summary().listedKeys());
    } else if (scope instanceof Scope.ChangedSince changed) {
      Window window = changedSince(changed.since());
      return screenWindows(
          Map.of(Role.SOURCE, window, Role.TARGET, window), ROWS_EXPECTED_TO_HAVE_CHANGED, false);
    } else if (scope instanceof Scope.Newest newest) {
      Optional<Window> window = open.reader(Role.SOURCE).newest(firstPlan, newest.rows());
      if (window.isPresent()) {
        return screenNewest(window.get(), newest.rows());
      }
    }
    return screen(plan -> passes.readAll(plan, new Screening(plan, false)), null);
  }

  static List<KeyFiles.KeyFile> openKeyFiles(KeyFiles keyFiles, String path, ComparisonPlan plan) {
    return keyFiles.open(
        path,
        plan.key().stream()
            .map(pair -> Stream.of(pair.name(), pair.target().name()).distinct().toList())
            .toList());
  }

  private Passes.Done readKeyFiles(String path) {
    List<KeyFiles.KeyFile> files = openKeyFiles(keyFiles, path, firstPlan);
    ComparisonPlan plan = firstPlan.keysOnly();
    long keys = files.stream().mapToLong(KeyFiles.KeyFile::estimatedKeys).sum();
    Passes.Volume volume = passes.volume(plan, Shipment.digests(plan), keys);
    List<Feed> feeds = new ArrayList<>();
    for (KeyFiles.KeyFile file : files) {
      ListedKeyTask task =
          new ListedKeyTask(
              file.name(),
              file.typedByHand(),
              file.fromDifferences(),
              plan.key(),
              open.job().disclosure().showKeys(),
              volume.bucketing());
      feeds.add(new Feed.OfSplits(file.splits(), task));
    }
    return passes.run("reading the keys", Map.of(), feeds, new Choosing(plan), volume);
  }

  private Window changedSince(Instant since) {
    Value from = Value.Timestamp.of(since);
    if (firstPlan.order().get(0).rule().common().is(ColumnType.Family.DATE)) {
      from = new Value.Date(LocalDate.ofInstant(since, ZoneOffset.UTC).toEpochDay());
    }
    return new Window(firstPlan.order(), List.of(from), false);
  }

  private Suspects screenNewest(Window window, int rows) {
    if (window.columns().get(0).isConcealed()) {
      // Hashes have no order, so nothing tells which of the target's rows are beyond the window.
      return screenWindows(Map.of(Role.SOURCE, window), rows, false);
    }
    boolean keyDecides =
        ComparisonPlan.names(firstPlan.key()).containsAll(ComparisonPlan.names(window.columns()))
            && window.columns().stream()
                .allMatch(pair -> pair.source().isAsStored() && pair.target().isAsStored());
    return screenWindows(
        Map.of(Role.SOURCE, window, Role.TARGET, window.inKeyForms(Role.SOURCE)), rows, keyDecides);
  }

  /** Unless the key alone decides, a key's other rows may lie outside the window. */
  private Suspects screenWindows(Map<Role, Window> windows, long rows, boolean keyDecides) {
    if (keyDecides) {
      return screen(
          plan -> passes.readWindows(plan, windows, rows, new Screening(plan, false)), null);
    }
    ComparisonPlan plan = firstPlan.keysOnly();
    return screenKeys(passes.readWindows(plan, windows, rows, new Choosing(plan)).pending(), null);
  }

  private Suspects screenKeys(PendingKeys keys, @Nullable Long listed) {
    Passes.Volume whole = passes.volumeOfKeys(firstPlan, keys, Shipment.wholeRows(firstPlan));
    boolean few = whole.bytes() <= BYTES_COMPARED_AT_ONCE;
    if (keys.count() == 0 || (few && !open.hasOpenSchema())) {
      return new Suspects(firstPlan, keys, null, listed);
    }
    Suspects suspects =
        screen(
            plan ->
                passes.readKeys(
                    "reading",
                    plan,
                    keys,
                    EnumSet.allOf(Role.class),
                    Shipment.digests(plan),
                    new Screening(plan, true)),
            listed);
    passes.release(keys);
    return suspects;
  }

  /** Screens again if a collection turns out to have a field that should have been compared. */
  private Suspects screen(Function<ComparisonPlan, Passes.Done> pass, @Nullable Long listed) {
    ComparisonPlan plan = firstPlan;
    Passes.Done done = pass.apply(plan);
    if (open.hasOpenSchema()) {
      ComparisonPlan known = open.planFor(role -> passes.reading(role).statistics().fields());
      Optional<ComparisonPlan> narrowed = plan.narrowedTo(known);
      plan = narrowed.orElse(known);
      // A wrongly guessed column can make every row a suspect, and digests are cheaper than rows.
      boolean misguessed =
          plan.values().size() < firstPlan.values().size()
              && done.pending().count() > SUSPECTS_WORTH_A_SECOND_SCREEN;
      if (narrowed.isEmpty() || misguessed) {
        passes.release(done.pending());
        done = pass.apply(plan);
      }
    }
    return new Suspects(plan, done.pending(), done.summary(), listed);
  }
}
