package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.value.Value;

/** A translator whose purpose is to hide a column's clear text. */
public interface Concealer extends Translator {
  /** The value in its hidden form, whether or not the pipeline did hide it. */
  Value conceal(Value value);
}
