package dev.troupe.optimizer.memo;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.stats.Estimate;
import dev.troupe.optimizer.stats.Estimator;
import dev.troupe.optimizer.stats.ScanEstimator;
import dev.troupe.optimizer.switches.Switches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The groups of one query. It derives the logical properties of each from the alternative that founds it. */
public final class Memo {
    private final Ids ids;
    private final int nodes;
    private final Switches switches;
    private final List<Group> groups = new ArrayList<>();
    private final Map<ColumnRef, Double> sizes = new HashMap<>();

    public Memo(Ids ids, int nodes, Switches switches) {
        this.switches = switches;
        this.ids = ids;
        this.nodes = nodes;
    }

    public Ids ids() {
        return ids;
    }

    public Switches switches() {
        return switches;
    }

    /** How many workers the query runs on. */
    public int nodes() {
        return nodes;
    }

    /** In the order in which they were founded. */
    public List<Group> groups() {
        return groups;
    }

    /** Founds a group, of which only {@code columns} are read. */
    public Group group(Alternative first, List<ColumnRef> columns) {
        Estimate estimate = estimate(first);
        double width = 0;
        for (ColumnRef column : columns) {
            Double size = sizes.get(column);
            if (size == null) {
                size = estimate.bytes(column);
                sizes.put(column, size);
            }
            width += size;
        }
        Group group = new Group(groups.size(), first, columns, estimate, width);
        groups.add(group);
        return group;
    }

    private Estimate estimate(Alternative alternative) {
        return switch (alternative.operator()) {
            case Logical.Join join -> join.estimate().output();
            case Logical.Read(Scan scan, Expression filter) -> ScanEstimator.of(scan, filter);
            case Logical.Reuse reuse ->
                Estimator.union(List.of(reuse.producer().estimate()), reuse.columns(), List.of(reuse.sources()));
            case Logical.Order _ -> alternative.input().estimate();
            case Logical.Whole(Operator operator) -> Estimator.of(operator, inputEstimates(alternative), 1);
            case Logical.Partial(Operator operator) -> Estimator.of(operator, inputEstimates(alternative), nodes);
        };
    }

    private static List<Estimate> inputEstimates(Alternative alternative) {
        return alternative.inputs().stream().map(Group::estimate).toList();
    }
}
