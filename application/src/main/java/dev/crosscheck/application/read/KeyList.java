package dev.crosscheck.application.read;

import dev.crosscheck.application.block.Bucketing;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.table.KeyFiles;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The files that list a {@code keybased} check's keys. */
public record KeyList(List<KeyFiles.KeyFile> files, List<ColumnPair> key) {
  public static KeyList open(KeyFiles keyFiles, String path, ComparisonPlan plan) {
    List<List<String>> names =
        plan.key().stream()
            .map(pair -> Stream.of(pair.name(), pair.target().name()).distinct().toList())
            .toList();
    return new KeyList(keyFiles.open(path, names), plan.key());
  }

  public long estimatedKeys() {
    return files.stream().mapToLong(KeyFiles.KeyFile::estimatedKeys).sum();
  }

  public boolean isFromDifferences() {
    return files.stream().anyMatch(KeyFiles.KeyFile::fromDifferences);
  }

  /** Whether an earlier check wrote some keys only in their hashed or masked form. */
  public boolean hidesKeys() {
    return isFromDifferences() && key.stream().anyMatch(ColumnPair::isConcealed);
  }

  public List<Feed> feeds(Role spelledAs, Disclosure disclosure, Bucketing bucketing) {
    List<Feed> feeds = new ArrayList<>();
    for (KeyFiles.KeyFile file : files) {
      ListedKeyTask task =
          new ListedKeyTask(
              file.name(),
              file.typedByHand(),
              file.fromDifferences(),
              spelledAs,
              key,
              disclosure.showKeys(),
              bucketing);
      feeds.add(new Feed.OfSplits(file.splits(), task));
    }
    return feeds;
  }
}
