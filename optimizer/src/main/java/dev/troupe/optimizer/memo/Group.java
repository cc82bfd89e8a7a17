package dev.troupe.optimizer.memo;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.stats.Estimate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A relation, with its logical properties and all known ways to compute it. */
public final class Group {
    private final int id;
    private final List<ColumnRef> columns;
    private final Estimate estimate;
    private final double width;
    private final List<Alternative> alternatives = new ArrayList<>();
    private @Nullable Equivalences equivalences;
    private boolean sealed;

    Group(int id, Alternative first, List<ColumnRef> columns, Estimate estimate, double width) {
        this.id = id;
        this.columns = columns;
        this.estimate = estimate;
        this.width = width;
        alternatives.add(first);
    }

    /** Its position in {@link Memo#groups}. */
    public int id() {
        return id;
    }

    /** The columns that operators above read. Every alternative offers at least these. */
    public List<ColumnRef> columns() {
        return columns;
    }

    public Estimate estimate() {
        return estimate;
    }

    public double rows() {
        return estimate.rows();
    }

    /** The bytes of a row. */
    public double width() {
        return width;
    }

    public List<Alternative> alternatives() {
        return alternatives;
    }

    public void add(Alternative alternative) {
        alternatives.add(alternative);
    }

    /** Keeps the dynamic filters of joins above an aggregation from passing into it. */
    public void seal() {
        sealed = true;
    }

    public boolean isSealed() {
        return sealed;
    }

    public Equivalences equivalences() {
        if (equivalences == null) {
            equivalences = Equivalences.of(alternatives.getFirst());
        }
        return equivalences;
    }

    /** The one of its columns that is {@code column}, or equals it in the rows of the group {@code above}. */
    public @Nullable ColumnRef find(ColumnRef column, Group above) {
        if (columns.contains(column)) {
            return column;
        }
        ColumnSet equals = above.equivalences().classOf(column);
        if (!equals.isEmpty()) {
            for (ColumnRef candidate : columns) {
                if (equals.contains(candidate)) {
                    return candidate;
                }
            }
        }
        return null;
    }
}
