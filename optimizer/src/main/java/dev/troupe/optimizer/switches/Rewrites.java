package dev.troupe.optimizer.switches;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The rewrites that one plan may get, and those that it got. */
public final class Rewrites {
    private final Switches switches;
    private final Set<String> applied = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private ColumnSet correlatedKeys = ColumnSet.EMPTY;

    public Rewrites(Switches switches) {
        this.switches = switches;
    }

    public Switches switches() {
        return switches;
    }

    public boolean allows(Named rewrite) {
        return switches.allows(rewrite);
    }

    public void record(Named rewrite) {
        applied.add(rewrite.name());
    }

    /** For a rewrite that has found something to change: whether it may, which is then recorded. */
    public boolean admit(Named rewrite) {
        boolean allowed = allows(rewrite);
        if (allowed) {
            record(rewrite);
        }
        return allowed;
    }

    /** Notes that unnesting has made an aggregation with these keys out of a correlated subquery. */
    public void decorrelated(List<ColumnRef> keys) {
        correlatedKeys = correlatedKeys.union(ColumnSet.of(keys));
    }

    public boolean wasCorrelated(List<ColumnRef> keys) {
        return correlatedKeys.intersects(ColumnSet.of(keys));
    }

    /** In alphabetical order. */
    public List<String> applied() {
        return List.copyOf(applied);
    }
}
