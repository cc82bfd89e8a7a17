package dev.troupe.execution;

import java.util.List;

/**
 * What one task has measured. Plain data.
 *
 * @param operators those that ran
 */
public record TaskMetrics(List<Node> operators, List<FilterUse> filters, long peakBytes) {
    /**
     * One plan node. Its bytes and its busy time are 0 unless the task was timed.
     *
     * @param scanned the rows that storage gave a scan
     * @param skipped the rest of the rows in a scan's splits
     */
    public record Node(
            int id,
            long rows,
            long scanned,
            long skipped,
            long bytes,
            long wallNanos,
            long busyNanos,
            long peakBytes,
            long spilledBytes) {}

    /** A dynamic filter at the scan with the node id {@code scan}. */
    public record FilterUse(int filterId, int scan, String kind, long bytes, long tested, long removed) {}
}
