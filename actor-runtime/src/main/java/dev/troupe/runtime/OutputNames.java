package dev.troupe.runtime;

import dev.troupe.runtime.schedule.Attempt;
import dev.troupe.runtime.schedule.TaskId;
import dev.troupe.shuffle.OutputId;

/** The names under which nodes keep what others pull from them. */
final class OutputNames {
    private OutputNames() {}

    static OutputId rows(long query, Attempt attempt) {
        return new OutputId(query, "the rows of " + of(attempt));
    }

    static OutputId filter(long query, Attempt attempt, int filterId) {
        return new OutputId(query, "filter " + filterId + " of " + of(attempt));
    }

    static OutputId plan(long query, TaskId task) {
        return new OutputId(query, "the plan of " + of(task));
    }

    private static String of(Attempt attempt) {
        return of(attempt.task()) + ", attempt " + attempt.number();
    }

    private static String of(TaskId task) {
        return "stage " + task.stage() + ", task " + task.index();
    }
}
