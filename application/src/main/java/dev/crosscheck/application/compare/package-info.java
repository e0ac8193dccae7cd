/**
 * Stage 3: brings each key's entries together, and gives the key its verdict or leaves it pending.
 */
package dev.crosscheck.application.compare;
