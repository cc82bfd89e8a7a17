package dev.troupe.runtime.gateway;

import dev.troupe.config.Settings;
import dev.troupe.runtime.code.CodeLibrary;
import dev.troupe.runtime.job.JobRunner;
import dev.troupe.spi.Backend;
import java.util.function.Function;
import java.util.function.IntSupplier;

/**
 * What a node offers to the clients of its gateway.
 *
 * @param sessions opens a session with a client's changes to the settings
 * @param fileLimit the size of the largest jar or script
 */
public record Services(
        Function<Settings, Backend> sessions, IntSupplier workers, CodeLibrary code, JobRunner jobs, long fileLimit) {}
