package dev.crosscheck.application.run;

import java.util.function.Supplier;

/**
 * A job that awaits its turn.
 *
 * @param name distinct within the run, and fit to name a folder
 * @param file the job file, as the user named it
 * @param loader validates the job and looks its secrets up
 */
public record QueuedJob(String name, String file, Supplier<LoadedJob> loader, Adapters adapters) {}
