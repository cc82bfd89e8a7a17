package dev.troupe.optimizer.normalize.storage;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import java.util.List;
import java.util.Optional;

/**
 * Takes counts and extremes of a whole table from the footers of its files, where those are exact.
 * <pre>Aggregate([count(*), max(x)], Scan)  →  Rows[(6001215, 50)]</pre>
 */
public final class PushAggregateIntoStorage implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Aggregate(Scan scan, List<ColumnRef> keys, List<Aggregation> aggregations))
                || !keys.isEmpty()
                || !scan.table().isCounted()) {
            return plan;
        }
        List<Expression> values = aggregations.stream()
                .<Expression>flatMap(each -> answer(each.call(), scan).stream())
                .toList();
        return values.size() == aggregations.size() ? new Rows(plan.output(), List.of(values)) : plan;
    }

    private static Optional<Literal> answer(AggregateCall call, Scan scan) {
        long rows = scan.table().rowCount();
        if (!call.filter().equals(Literal.TRUE) || call.distinct()) {
            return Optional.empty();
        }
        if (call.function().equals("count") && call.arguments().isEmpty()) {
            return Optional.of(new Literal(rows, call.type()));
        }
        if (call.arguments().size() != 1
                || !(call.arguments().getFirst() instanceof ColumnRef column)
                || !scan.output().contains(column)) {
            return Optional.empty();
        }
        return scan.table()
                .exactSummary(scan.ordinals().get(scan.output().indexOf(column)))
                .flatMap(summary -> answer(call, summary, rows));
    }

    private static Optional<Literal> answer(AggregateCall call, ColumnSummary summary, long rows) {
        return switch (call.function()) {
            case "count" -> Optional.of(new Literal(rows - summary.nullCount(), call.type()));
            case "min", "max" ->
                summary.nullCount() == rows
                        ? Optional.of(Literal.nullOf(call.type()))
                        : Optional.ofNullable(
                                        call.function().equals("min")
                                                ? summary.bounds().low()
                                                : summary.bounds().high())
                                .map(value -> new Literal(value, call.type()));
            default -> Optional.empty();
        };
    }
}
