package dev.crosscheck.bootstrap.jobfile;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Names;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps with a word that is none of the known ones. */
final class Spelling {
  private Spelling() {}

  static String advice(String word, Collection<String> known) {
    String lower = word.toLowerCase(Locale.ROOT);
    Function<String, Integer> distance =
        each ->
            LevenshteinDistance.getDefaultInstance().apply(lower, each.toLowerCase(Locale.ROOT));
    String nearest = Collections.min(known, Comparator.comparing(distance));
    return distance.apply(nearest) <= Math.max(2, nearest.length() / 2)
        ? "did you mean '" + nearest + "'?"
        : "the nearest is '" + nearest + "', out of " + String.join(", ", known);
  }

  /** The known word that is meant, in any letter case. */
  static String choose(String word, Collection<String> known) {
    return Names.resolve(word.strip(), known)
        .orElseThrow(() -> new CheckException("'" + word + "' is unknown; " + advice(word, known)));
  }
}
