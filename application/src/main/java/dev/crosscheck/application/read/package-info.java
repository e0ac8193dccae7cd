/**
 * Stage 1: chooses how to read what a pass needs of each side, and hands each row to translating.
 */
package dev.crosscheck.application.read;
