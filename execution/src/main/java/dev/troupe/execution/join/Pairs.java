package dev.troupe.execution.join;

import dev.troupe.columnar.vector.Vectors;

/** A list of probe rows, each with a build row. One instance serves batch after batch. */
final class Pairs {
    int[] probeRows = {};
    int[] buildRows = {};
    int count;

    /** Empties the list, and makes room for {@code capacity} pairs. */
    void reset(int capacity) {
        if (probeRows.length < capacity) {
            int length = Math.max(capacity, probeRows.length + probeRows.length / 2);
            probeRows = new int[length];
            buildRows = new int[length];
        }
        count = 0;
    }

    /** Appends these pairs to {@code target}, then moves each one step down its chain, and drops those at the end. */
    void advanceInto(Pairs target, int[] links) {
        int[] probes = probeRows;
        int[] builds = buildRows;
        int[] targetProbes = target.probeRows;
        int[] targetBuilds = target.buildRows;
        int at = target.count;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int probe = probes[i];
            int build = builds[i];
            targetProbes[at + i] = probe;
            targetBuilds[at + i] = build;
            int next = links[build];
            probes[kept] = probe;
            builds[kept] = next;
            kept += next == ChainIndex.END ? 0 : 1;
        }
        target.count += count;
        count = kept;
    }

    /** Keeps the pairs at the first {@code kept} of {@code positions}, which ascend. */
    void keep(int[] positions, int kept) {
        if (kept < count) {
            Vectors.gather(probeRows, positions, kept, probeRows);
            Vectors.gather(buildRows, positions, kept, buildRows);
            count = kept;
        }
    }

    /** Drops the pairs whose row in {@code side}, which is one of this list's two arrays, is flagged. */
    void dropFlagged(int[] side, boolean[] flags) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            boolean flagged = flags[side[i]];
            probeRows[kept] = probeRows[i];
            buildRows[kept] = buildRows[i];
            kept += flagged ? 0 : 1;
        }
        count = kept;
    }
}
