/** Stage 4: what a result tells its reader, and the ports through which it is delivered. */
package dev.crosscheck.application.report;
