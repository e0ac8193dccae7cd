/**
 * The use case: runs the passes of one check, and is the only package that knows all four stages.
 * Start at {@link dev.crosscheck.application.check.TableCheck}.
 */
package dev.crosscheck.application.check;
