package dev.troupe.execution;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.execution.operator.TableScan;
import dev.troupe.execution.pipeline.Meter;
import dev.troupe.storage.table.Split;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Gathers the metrics of one task as its operators end. Only jobs that follow one another write to it, so it has no lock. */
final class Tally {
    private final boolean timed;
    private final List<TaskMetrics.Node> operators = new ArrayList<>();
    private final List<TaskMetrics.FilterUse> filters = new ArrayList<>();
    private final Map<Integer, Scanned> scans = new HashMap<>();
    private long peakBytes;

    private record Scanned(long read, long inSplits) {}

    /** The rows in the splits of the scans that have ended, and the scan after those. */
    private record Reading(long before, LongSupplier present) {}

    private volatile Reading reading = new Reading(0, () -> 0);

    Tally(boolean timed) {
        this.timed = timed;
    }

    Meter newMeter() {
        return new Meter(timed);
    }

    void scanStarted(TableScan scan, Meter meter) {
        reading = new Reading(reading.before(), () -> Math.max(scan.scanned(), meter.rows()));
    }

    /** Any thread may ask. */
    long rowsRead() {
        Reading now = reading;
        return now.before() + now.present().getAsLong();
    }

    void scanEnded(int node, TableScan scan, List<Split> splits) {
        long inSplits = splits.stream().mapToLong(Split::rowCount).sum();
        reading = new Reading(reading.before() + inSplits, () -> 0);
        scans.put(node, new Scanned(scan.scanned(), inSplits));
        filters.addAll(scan.filterUses(node));
    }

    void operatorEnded(int node, Meter meter, long wallNanos, Reservation memory) {
        Scanned scan = scans.remove(node);
        long read = scan == null ? 0 : Math.max(scan.read(), meter.rows());
        long skipped = scan == null ? 0 : Math.max(0, scan.inSplits() - read);
        operators.add(new TaskMetrics.Node(
                node,
                meter.rows(),
                read,
                skipped,
                meter.bytes(),
                wallNanos,
                meter.busyNanos(),
                memory.peak(),
                memory.spilled()));
    }

    void taskEnded(Reservation memory) {
        peakBytes = memory.peak();
    }

    TaskMetrics metrics() {
        return new TaskMetrics(List.copyOf(operators), List.copyOf(filters), peakBytes);
    }
}
