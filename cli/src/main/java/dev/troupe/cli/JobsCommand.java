package dev.troupe.cli;

import dev.troupe.job.JobStatus;
import dev.troupe.job.Jobs;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "jobs", description = "See and cancel the jobs of a cluster.")
final class JobsCommand extends ClusterCommand {
    enum Action {
        LIST,
        STATUS,
        LOGS,
        CANCEL
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "list|status|logs|cancel",
            description = "What to do. Default: list.")
    private Action action = Action.LIST;

    @Parameters(index = "1", arity = "0..1", paramLabel = "ID", description = "The job, for all but list.")
    private String id = "";

    @Option(
            names = {"-f", "--follow"},
            description = "With logs, go on until the job ends, and exit with its code.")
    private boolean follow;

    @Override
    public Integer call() {
        if (id.isEmpty() != (action == Action.LIST)) {
            throw misuse("status, logs and cancel take a job's id, and list takes none.");
        }
        PrintWriter out = out();
        try (Jobs jobs = connect()) {
            switch (action) {
                case LIST -> out.print(JobReports.table(jobs.list()));
                case STATUS -> {
                    JobStatus job = jobs.status(id);
                    out.print(JobReports.table(List.of(job)));
                    out.println(JobReports.sentence(job));
                }
                case LOGS -> {
                    if (follow) {
                        return JobReports.follow(jobs, id, err());
                    }
                    jobs.logs(id, JobReports.standardOutput(), JobReports.standardError());
                }
                case CANCEL -> out.println(JobReports.sentence(jobs.cancel(id)));
            }
        }
        return 0;
    }
}
