package dev.crosscheck.application.engine;

import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.Column;
import java.io.Serializable;
import java.util.List;

/**
 * Where a check's work runs. The work itself is the same plain Java on every engine: tasks turn
 * rows into blocks, the engine brings each bucket's blocks together, and a reducer judges them.
 */
public interface ComparisonEngine {
  Digester digester();

  SqlCompiler sqlCompiler();

  /** Runs a pass. Its outcome is fixed: nothing that it keeps is ever computed again. */
  <S extends Serializable> PassOutcome<S> run(Pass<S> pass, Progress progress);

  /**
   * Replaces the folder's files with the {@link Channel#MISMATCHES} of these passes. Each is its
   * key's values, its kind as a text, and an array of its columns' names.
   */
  void writeDifferences(List<Column> key, List<Kept> passes, String folder);
}
