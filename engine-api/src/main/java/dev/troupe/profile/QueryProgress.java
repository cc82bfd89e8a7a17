package dev.troupe.profile;

/**
 * How far a running query has come.
 *
 * @param rowsRead those of {@code rowsToRead} that its scans have read or skipped
 * @param rowsToRead the rows in the splits of all its scans. For text files this is an estimate
 * @param tasks 0 until the query is planned
 */
public record QueryProgress(long rowsRead, long rowsToRead, int tasksDone, int tasks) {
    public static final QueryProgress NONE = new QueryProgress(0, 0, 0, 0);

    /** That of two queries together. */
    public QueryProgress plus(QueryProgress other) {
        return new QueryProgress(
                rowsRead + other.rowsRead,
                rowsToRead + other.rowsToRead,
                tasksDone + other.tasksDone,
                tasks + other.tasks);
    }

    /** From 0 to 99, since work may follow the last row that is read. */
    public int percent() {
        double share = rowsToRead > 0 ? (double) rowsRead / rowsToRead : (double) tasksDone / Math.max(1, tasks);
        return Math.clamp((long) (100 * share), 0, 99);
    }
}
