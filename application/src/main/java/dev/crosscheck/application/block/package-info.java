/** The entries that travel from translating to comparing, packed into blocks. */
package dev.crosscheck.application.block;
