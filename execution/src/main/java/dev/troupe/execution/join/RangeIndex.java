package dev.troupe.execution.join;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.pipeline.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the rows of a chain that satisfy two inequalities, in logarithmic time for each that it finds. Each chain is
 * sorted so that the rows which pass the <i>sorting</i> inequality come first. From the last of those a probe row walks
 * backwards, and skips what fails the <i>skipping</i> inequality by a tree that knows the best row of each block.
 *
 * <p>That covers a point in intervals, points in an interval, overlaps, and any other two comparisons. Threads share it.
 */
final class RangeIndex {
    /** What it takes to build, and more than it keeps. */
    static final int BYTES_PER_ROW = 96;

    private static final int FAN_OUT = 8;

    private final Inequality sorting;
    private final Inequality skipping;

    // For each position, its build row and that row's operands.
    private final int[] rows;
    private final Vector sortingValues;
    private final Vector skippingValues;

    // For the head of each chain, the positions that the chain has.
    private final int[] starts;
    private final int[] ends;

    /** For each position, the best of the earlier ones in its chain, or {@link ChainIndex#END}. */
    private final int[] bestBefore;

    /** Level {@code k} has the best position of each whole block of {@code FAN_OUT^(k + 1)}. */
    private final List<int[]> levels = new ArrayList<>();

    /**
     * Indexes sorted build rows.
     *
     * @param heads for each build row, the head of its chain
     * @param rows those that can match, chain by chain in the order of the first inequality
     * @param values for each inequality, the operands of {@code rows}
     */
    RangeIndex(List<Inequality> inequalities, long[] heads, int[] rows, List<Vector> values, Context context) {
        this.rows = rows;
        sorting = inequalities.getFirst();
        skipping = inequalities.getLast();
        sortingValues = values.getFirst();
        skippingValues = values.getLast();
        starts = context.newInts(heads.length);
        ends = context.newInts(heads.length);
        bestBefore = context.newInts(rows.length);
        for (int position = 0, best = ChainIndex.END; position < rows.length; position++) {
            int head = (int) heads[rows[position]];
            if (ends[head] == 0) {
                starts[head] = position;
                best = ChainIndex.END;
            }
            ends[head] = position + 1;
            bestBefore[position] = best;
            best = better(best, position);
        }
        for (int blocks = rows.length / FAN_OUT; blocks > 0; blocks /= FAN_OUT) {
            int[] level = context.newInts(blocks);
            Arrays.fill(level, ChainIndex.END);
            for (int node = 0; node < blocks * FAN_OUT; node++) {
                level[node / FAN_OUT] = better(level[node / FAN_OUT], best(levels.size(), node));
            }
            levels.add(level);
        }
    }

    private int better(int best, int position) {
        return best != ChainIndex.END && skipping.compare(skippingValues, best, skippingValues, position) < 0
                ? best
                : position;
    }

    /** The best position under a node of the tree, whose leaves at height 0 are the positions. */
    private int best(int height, int node) {
        return height == 0 ? node : levels.get(height - 1)[node];
    }

    /** One thread's way through the index. Its frontier has positions in place of build rows. */
    final class Walk {
        private final Operands operands;
        private Vector sortingLimits = sortingValues;
        private Vector skippingLimits = skippingValues;

        Walk(List<ColumnRef> probeColumns) {
            operands = new Operands(List.of(sorting.probe(), skipping.probe()), probeColumns);
        }

        /** Moves each pair from the head of its chain to its first match, if it has any. False if the batch cannot use the index. */
        boolean start(Batch probe, Pairs frontier) {
            List<Vector> limits = operands.of(probe);
            if (limits == null) {
                return false;
            }
            sortingLimits = limits.getFirst();
            skippingLimits = limits.getLast();
            int kept = 0;
            for (int i = 0; i < frontier.count; i++) {
                int row = frontier.probeRows[i];
                int position = sortingLimits.isNull(row) || skippingLimits.isNull(row)
                        ? ChainIndex.END
                        : first(frontier.buildRows[i], row);
                frontier.probeRows[kept] = row;
                frontier.buildRows[kept] = position;
                kept += position == ChainIndex.END ? 0 : 1;
            }
            frontier.count = kept;
            return true;
        }

        /** The counterpart of {@link Pairs#advanceInto}. */
        void advance(Pairs frontier, Pairs target) {
            int kept = 0;
            for (int i = 0; i < frontier.count; i++) {
                int row = frontier.probeRows[i];
                int position = frontier.buildRows[i];
                target.probeRows[target.count] = row;
                target.buildRows[target.count++] = rows[position];
                int next = next(position, row);
                frontier.probeRows[kept] = row;
                frontier.buildRows[kept] = next;
                kept += next == ChainIndex.END ? 0 : 1;
            }
            frontier.count = kept;
        }

        private int first(int head, int row) {
            int last = starts[head];
            if (last == ends[head] || !sorting.holds(sortingValues, last, sortingLimits, row)) {
                return ChainIndex.END;
            }
            for (int left = ends[head] - last; left > 1; left -= left >>> 1) {
                int middle = last + (left >>> 1);
                last = sorting.holds(sortingValues, middle, sortingLimits, row) ? middle : last;
            }
            return passes(last, row) ? last : next(last, row);
        }

        /** The nearest match before a position. Once it is known that the chain has one, the search needs no bounds. */
        private int next(int position, int row) {
            if (bestBefore[position] == ChainIndex.END || !passes(bestBefore[position], row)) {
                return ChainIndex.END;
            }
            int height = 0;
            int node = position - 1;
            while (!passes(best(height, node), row)) {
                if (node % FAN_OUT == 0) {
                    node /= FAN_OUT;
                    height++;
                }
                node--;
            }
            while (height > 0) {
                height--;
                node = node * FAN_OUT + FAN_OUT - 1;
                while (!passes(best(height, node), row)) {
                    node--;
                }
            }
            return node;
        }

        private boolean passes(int position, int row) {
            return skipping.holds(skippingValues, position, skippingLimits, row);
        }
    }
}
