package dev.troupe.job;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A job to submit. Start from {@link #jar} or {@link #sql}; each further call returns a changed copy.
 *
 * @param files a script; or the program's jar, and then its libraries
 * @param mainClass empty for the one in the jar's manifest
 * @param settings for the job's sessions, unless the program sets its own
 * @param driverMemory the heap of the job's process in bytes; 0 leaves it to the JVM
 * @param detached whether it goes on when the client disconnects
 */
public record JobSpec(
        Kind kind,
        List<Path> files,
        String mainClass,
        List<String> arguments,
        Settings settings,
        long driverMemory,
        boolean detached) {
    public enum Kind {
        JAR,
        SQL
    }

    public JobSpec {
        files = List.copyOf(files);
        arguments = List.copyOf(arguments);
        if (kind == Kind.SQL && (files.size() != 1 || !mainClass.isEmpty() || !arguments.isEmpty())) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE, "A SQL job is one file, and has no class, jars or arguments.");
        }
    }

    /** A program. Its {@code Troupe.builder().open()} gives it a session on the cluster. */
    public static JobSpec jar(Path jar, Path... libraries) {
        return of(Kind.JAR, Stream.concat(Stream.of(jar), Stream.of(libraries)).toList());
    }

    /** A file of statements in UTF-8. The job prints their rows, and stops at the first failure. */
    public static JobSpec sql(Path script) {
        return of(Kind.SQL, List.of(script));
    }

    public JobSpec mainClass(String name) {
        return new JobSpec(kind, files, name, arguments, settings, driverMemory, detached);
    }

    public JobSpec arguments(String... values) {
        return new JobSpec(kind, files, mainClass, List.of(values), settings, driverMemory, detached);
    }

    /** Sets a setting that {@code SET} could change. The others are the cluster's. */
    public JobSpec config(String key, Object value) {
        if (Setting.named(key).scope() == Setting.Scope.ENGINE) {
            throw new TroupeException(
                    ErrorCode.INVALID_SETTING_VALUE, key + " is read when a node starts, so a job cannot set it.");
        }
        return new JobSpec(
                kind, files, mainClass, arguments, settings.with(key, value.toString()), driverMemory, detached);
    }

    public JobSpec driverMemory(long bytes) {
        return new JobSpec(kind, files, mainClass, arguments, settings, bytes, detached);
    }

    public JobSpec detach() {
        return new JobSpec(kind, files, mainClass, arguments, settings, driverMemory, true);
    }

    private static JobSpec of(Kind kind, List<Path> files) {
        return new JobSpec(kind, files, "", List.of(), Settings.DEFAULTS, 0, false);
    }
}
