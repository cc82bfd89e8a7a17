package dev.troupe.optimizer.stats;

import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Selector;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Estimates a filtered scan by trying the filter on the table's sample, which sees what statistics cannot: patterns,
 * functions, and columns that go together.
 */
public final class ScanEstimator {
    /** Fewer passing rows than this say too little about how many more there are. */
    private static final int ENOUGH_HITS = 8;

    private final Scan scan;
    private final Selectivity statistics;

    private ScanEstimator(Scan scan, Estimate table) {
        this.scan = scan;
        this.statistics = new Selectivity(table);
    }

    public static Estimate of(Scan scan, Expression filter) {
        Table table = scan.table();
        ColumnEstimate.Source source = new ColumnEstimate.Source(scan);
        Estimate whole = new Estimate(
                source.rows,
                ColumnSet.of(scan.output()),
                column -> ColumnEstimate.of(
                        table.statistics(scan.ordinals().get(scan.output().indexOf(column))), source),
                _ -> false);
        if (filter.equals(Literal.TRUE) || table.rowCount() == 0) {
            return whole;
        }
        ScanEstimator estimator = new ScanEstimator(scan, whole);
        return estimator.statistics.filtered(filter, estimator.share(And.conjuncts(filter)));
    }

    private double share(List<Expression> conjuncts) {
        Expression predicate = And.of(conjuncts);
        Batch sample = scan.table().sample();
        int hits = hits(predicate, sample);
        double size = sample.size();
        if (hits >= 0 && sample.size() >= scan.table().rowCount()) {
            return hits / size;
        }
        if (hits >= ENOUGH_HITS && !statistics.hasSpreadFor(predicate)) {
            return hits / size;
        }
        double guess = shareByParts(conjuncts);
        // A sample is made of runs, and so says little about a rare value of a column that the rows are sorted by.
        return hits < 0
                        || (hits == 0 && conjuncts.stream().allMatch(statistics::understands))
                        || statistics.hasSpreadFor(predicate)
                ? guess
                : Math.clamp(guess, hits / (2 * size), (hits + 2) / size);
    }

    /** Takes the conjuncts on each set of columns as independent of the others. */
    private double shareByParts(List<Expression> conjuncts) {
        Map<ColumnSet, List<Expression>> parts = new LinkedHashMap<>();
        for (Expression conjunct : conjuncts) {
            parts.computeIfAbsent(conjunct.columns(), _ -> new ArrayList<>()).add(conjunct);
        }
        if (parts.size() == 1) {
            return statistics.ofFilter(And.of(conjuncts));
        }
        double share = 1;
        for (List<Expression> part : parts.values()) {
            share *= share(part);
        }
        return share;
    }

    /** How many rows of the sample pass, or -1 if it cannot tell. */
    private int hits(Expression predicate, Batch sample) {
        if (sample.size() == 0 || !predicate.isDeterministic() || UserCall.isIn(predicate, _ -> true)) {
            return -1;
        }
        try {
            return new Selector(predicate, scan.output()).select(new Columns(sample, scan.ordinals()));
        } catch (TroupeException _) {
            // Only running the query tells whether it reaches the row that fails.
            return -1;
        }
    }

    private record Columns(Batch table, List<Integer> ordinals) implements Batch {
        @Override
        public int size() {
            return table.size();
        }

        @Override
        public int width() {
            return ordinals.size();
        }

        @Override
        public Vector column(int index) {
            return table.column(ordinals.get(index));
        }
    }
}
