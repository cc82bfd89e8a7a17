package dev.troupe.profile;

import java.util.List;
import java.util.stream.Stream;

/**
 * A query's plan, and what happened when it ran. For a plan that has not run there are no tasks, and all that would be
 * measured is 0. Times are in nanoseconds, and points in time count from the end of planning.
 *
 * @param stages the one that returns the result comes last
 */
public record QueryProfile(
        long planningNanos, long runningNanos, List<Stage> stages, List<Exchange> exchanges, List<Filter> filters) {
    /**
     * The operators between exchanges.
     *
     * @param route where its rows go, in words
     * @param operators the root first
     */
    public record Stage(int id, String route, List<Task> tasks, List<Operator> operators) {}

    /**
     * One stage's share on one node. Its times are those at which the driver sent its orders and had its report.
     *
     * @param attempt 1, unless it had to run again
     */
    public record Task(
            int index, int attempt, String node, long startNanos, long endNanos, long rows, long peakBytes) {}

    /**
     * One operator, over all tasks of its stage.
     *
     * @param inputs ids of operators in the same stage
     * @param cost the optimizer's, of the operator and all that feeds it
     * @param skippedRows those in a scan's splits that it did not have to read
     * @param bytes of the values that operators above took from it. Columns are lazy, so others were never made
     * @param qError the larger of the estimated and the actual rows over the smaller, each taken as at least 1
     * @param filtered the share of its input rows that it did not return
     * @param wallNanos from the start of its inputs to its last row, in the slowest task
     * @param averageCpuNanos the time that threads spent in this operator alone, for each task
     * @param rowsPerSecond its input rows or its output rows, whichever are more, over its time in all tasks
     * @param peakBytes in the task that held most
     */
    public record Operator(
            int id,
            String name,
            String description,
            List<Integer> inputs,
            double estimatedRows,
            double cost,
            long inputRows,
            long skippedRows,
            long rows,
            long bytes,
            double qError,
            double filtered,
            long wallNanos,
            long averageCpuNanos,
            long maxCpuNanos,
            double rowsPerSecond,
            long peakBytes,
            long spilledBytes) {}

    /**
     * What one stage read of another. A broadcast counts once for each task that read it.
     *
     * @param localBytes taken by reference on the node that wrote them
     * @param networkBytes encoded, and sent from one node to another
     */
    public record Exchange(int fromStage, int toStage, long rows, long localBytes, long networkBytes) {}

    /**
     * A dynamic filter.
     *
     * @param join the id of the operator on whose behalf it is made
     * @param fromStage the stage that sends it, or that of the join if it stays there
     */
    public record Filter(int id, int join, String key, int fromStage, List<Target> targets) {
        /** The rows that it removed one by one. Those that it let a scan skip count as the scan's. */
        public long removedRows() {
            return targets.stream()
                    .flatMap(target -> target.uses().stream())
                    .mapToLong(Use::removedRows)
                    .sum();
        }
    }

    /** A scan that a filter is meant for, and the tasks in which the filter was there in time. */
    public record Target(int stage, int scan, String column, List<Use> uses) {}

    /** A filter at work in one task. Its {@code kind} is {@code range}, {@code exact set} or {@code Bloom}. */
    public record Use(int task, String node, String kind, long bytes, long testedRows, long removedRows) {}

    /** The profile that {@link #toJson} wrote. */
    public static QueryProfile fromJson(String json) {
        return RecordJson.read(json, QueryProfile.class);
    }

    /** An object for each record, with a key for each component. */
    public String toJson() {
        return RecordJson.write(this);
    }

    /** A web page with the plan as a graph and a timeline of the stages. It needs no other file. */
    public String toHtml() {
        return ProfileHtml.page(this);
    }

    /** The bytes that stages sent each other between nodes. The result is not among them. */
    public long networkBytes() {
        return exchanges.stream().mapToLong(Exchange::networkBytes).sum();
    }

    /** The operators of all stages. */
    public Stream<Operator> operators() {
        return stages.stream().flatMap(stage -> stage.operators().stream());
    }
}
