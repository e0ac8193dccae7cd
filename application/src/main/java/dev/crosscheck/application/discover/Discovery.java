package dev.crosscheck.application.discover;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Decides which tables still need a job, and under what names. */
public final class Discovery {
  private static final Pattern UNFIT = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_.$@+=-]|^[.-]");
  private static final int LONGEST_NAME = 64;

  private Discovery() {}

  /** A job to write. Its name is fit to name a file, whatever the table is called. */
  public record NewJob(String name, String table) {}

  /**
   * A job for each table that is not covered, in the order of the tables' names.
   *
   * @param takenNames of the jobs and files that exist; some file systems ignore their letter case
   */
  public static List<NewJob> newJobs(
      Collection<String> tables, Set<String> covered, Collection<String> takenNames) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(takenNames);
    List<NewJob> jobs = new ArrayList<>();
    for (String table : new TreeSet<>(tables)) {
      if (!covered.contains(table)) {
        String plain = UNFIT.matcher(table).replaceAll("_");
        String stem =
            plain.substring(
                0,
                plain.offsetByCodePoints(
                    0, Math.min(LONGEST_NAME, plain.codePointCount(0, plain.length()))));
        String name = stem;
        for (int number = 2; !taken.add(name); number++) {
          name = stem + "-" + number;
        }
        jobs.add(new NewJob(name, table));
      }
    }
    return jobs;
  }
}
