package dev.troupe.runtime.job;

import dev.troupe.config.Settings;
import dev.troupe.job.JobSpec;
import dev.troupe.runtime.code.Artifact;
import java.util.List;

/** A {@link JobSpec} whose files are in a node's store. */
public record Submission(
        JobSpec.Kind kind,
        String name,
        List<Artifact> files,
        List<String> arguments,
        Settings settings,
        long driverMemory) {}
