/**
 * Stage 2: drops the rows that are not live, applies the translators, and makes each row an entry.
 */
package dev.crosscheck.application.translate;
