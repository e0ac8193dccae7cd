package dev.crosscheck.application.engine;

import java.util.List;

/**
 * What a pass left.
 *
 * @param summaries one from each reducing task
 * @param slots the most tasks that ran at once
 */
public record PassOutcome<S>(List<S> summaries, Kept kept, int slots) {}
