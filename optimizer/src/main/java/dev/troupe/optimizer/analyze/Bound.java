package dev.troupe.optimizer.analyze;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A bound expression, with the subqueries whose result columns it reads. */
record Bound(Expression value, List<Subquery> subqueries, Origin origin) {
    Bound(Expression value, Origin origin) {
        this(value, List.of(), origin);
    }

    /** Every column that must be at hand, or in an outer query, to compute it; also the subqueries' results. */
    Set<ColumnRef> reads() {
        Set<ColumnRef> columns = new LinkedHashSet<>();
        value.forEachColumn(columns::add);
        subqueries.forEach(subquery -> columns.addAll(subquery.reads()));
        return columns;
    }
}
