package dev.crosscheck.application.engine;

import java.io.Serializable;
import java.util.List;

/**
 * One reading of the two sides.
 *
 * @param expectedBytes of all the feeds' blocks together
 * @param <S> what each reducing task adds up
 */
public record Pass<S extends Serializable>(
    List<Feed> feeds, Reducer<S> reducer, long expectedBytes) {
  public Pass {
    feeds = List.copyOf(feeds);
  }
}
