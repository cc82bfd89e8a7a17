package dev.troupe.runtime.job;

import dev.troupe.job.JobSpec;
import dev.troupe.runtime.code.ClassPath;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The JVM of a job's driver, as its node sees it. */
final class JobProcess implements AutoCloseable {
    /** How long the job's shutdown hooks may take. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Process process;

    private JobProcess(Process process) {
        this.process = process;
    }

    static JobProcess start(Submission job, List<Path> files, JobFolder folder, URI gateway, Path credentials)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command(job, files))
                .redirectOutput(folder.out().toFile())
                .redirectError(folder.err().toFile());
        // The job finds the token among the credentials, so one that prints its environment does not show it.
        builder.environment().keySet().removeAll(Set.of("TROUPE_TOKEN", "TROUPE_CERTIFICATE"));
        Process process = builder.start();
        JobMain.Orders orders = new JobMain.Orders(
                folder.id(),
                job.kind(),
                job.kind() == JobSpec.Kind.SQL ? files.getFirst().toString() : job.name(),
                new ArrayList<>(job.arguments()),
                new HashMap<>(job.settings().overrides()),
                gateway,
                credentials.toString());
        try {
            ObjectOutputStream out = new ObjectOutputStream(process.getOutputStream());
            out.writeObject(orders);
            out.flush();
        } catch (IOException _) {
            // The JVM did not start, and has said why in the job's output.
        }
        return new JobProcess(process);
    }

    boolean awaitExit(Duration patience) throws InterruptedException {
        return process.waitFor(patience);
    }

    int exitCode() {
        return process.exitValue();
    }

    /** Ends the process and its children, if it still runs. */
    @Override
    public void close() {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroy);
        process.onExit()
                .completeOnTimeout(process, GRACE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        family.forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    private static List<String> command(Submission job, List<Path> files) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8"));
        // The node's cache of classes serves any class path that starts like its own.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-XX:AOTCache=") || option.startsWith("-Xlog:aot"))
                .forEach(command::add);
        if (job.driverMemory() > 0) {
            command.add("-Xmx" + job.driverMemory());
        }
        Stream<Path> own = job.kind() == JobSpec.Kind.JAR ? files.stream() : Stream.empty();
        String classPath = Stream.concat(ClassPath.entries().stream(), own)
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        command.addAll(List.of("-cp", classPath, JobMain.class.getName()));
        return command;
    }
}
