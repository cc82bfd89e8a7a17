package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Analyzes PIVOT. */
final class Pivots {
    private Pivots() {}

    /** Aggregates by the keys and the pivot columns, and then deals those few groups into columns. */
    static Analyzed pivot(Relation.Pivot pivot, Analyzed input, Environment environment) {
        Analysis analysis = environment.analysis();
        Grouping grouping = new Grouping(input, analysis);
        Binder rows = new Binder(environment, "PIVOT", input.scope());
        Binder groups = new Binder(environment, "PIVOT", List.of(input.scope()), grouping, null);
        // They are lifted before there are keys, so that they can read no column outside an aggregate.
        List<Bound> aggregates = pivot.aggregates().stream()
                .map(groups::bind)
                .map(grouping::lift)
                .toList();
        List<Bound> pivoted = pivot.columns().stream().map(rows::bind).toList();
        List<Field> fields = keys(pivot, pivoted, grouping, rows, analysis);
        List<ColumnRef> keys = fields.stream().map(Field::column).distinct().toList();
        List<ColumnRef> columns = IntStream.range(0, pivoted.size())
                .mapToObj(i -> grouping.addKey(pivot.columns().get(i), pivoted.get(i), "pivot_key"))
                .toList();
        PlanBuilder builder = new PlanBuilder(grouping.plan(), analysis);
        List<ColumnRef> cells = aggregates.stream()
                .map(aggregate -> builder.column(aggregate, "cell"))
                .toList();
        List<Aggregation> dealt = new ArrayList<>();
        for (Relation.Labelled heading : pivot.headings()) {
            List<Literal> values = values(heading, columns, environment, pivot.origin());
            Expression matches = And.of(IntStream.range(0, values.size())
                    .mapToObj(i -> analysis.call("<=>", List.of(columns.get(i), values.get(i)), pivot.origin()))
                    .toList());
            String label = heading.label() != null ? heading.label() : label(values, analysis);
            for (int i = 0; i < cells.size(); i++) {
                String name = cells.size() == 1
                        ? label
                        : label + "_" + analysis.names().of(pivot.aggregates().get(i));
                AggregateCall only = AggregateLibrary.bind(
                        cells.get(i).type().isNested() ? "first" : "max",
                        List.of(cells.get(i)),
                        false,
                        matches,
                        analysis.context(pivot.origin()));
                dealt.add(new Aggregation(analysis.ids().column(name, only.type()), only));
                fields.add(new Field(name, dealt.getLast().column()));
            }
        }
        return new Analyzed(new Aggregate(builder.build(), keys, List.copyOf(dealt)), new Scope(fields));
    }

    /** The keys as given, or else all columns that the pivot does not read. */
    private static List<Field> keys(
            Relation.Pivot pivot, List<Bound> pivoted, Grouping grouping, Binder rows, Analysis analysis) {
        List<Field> keys = new ArrayList<>();
        if (pivot.keys() != null) {
            for (Expr key : pivot.keys()) {
                Bound value = rows.bind(key);
                String name = analysis.names().of(key);
                keys.add(new Field(name, grouping.addKey(key, value, name)));
            }
            return keys;
        }
        ColumnSet read =
                ColumnSet.of(pivoted.stream().map(Bound::value).toList()).union(grouping.aggregated());
        grouping.input().fields().stream()
                .filter(field -> !read.contains(field.column()))
                .forEach(keys::add);
        keys.forEach(key -> grouping.addKey(
                new Expr.Name(List.of(key.name()), pivot.origin()),
                new Bound(key.column(), pivot.origin()),
                key.name()));
        return keys;
    }

    private static List<Literal> values(
            Relation.Labelled heading, List<ColumnRef> columns, Environment environment, Origin origin) {
        List<Expr> written = heading.values().size() > 1 && columns.size() == 1
                ? List.of(new Expr.Call("struct", heading.values(), origin))
                : heading.values();
        if (written.size() != columns.size()) {
            throw new TroupeException(
                    ErrorCode.NUM_COLUMNS_MISMATCH,
                    "Each value of PIVOT needs %d part(s), one for each pivot column.".formatted(columns.size()),
                    origin);
        }
        Binder binder = new Binder(environment, "the values of PIVOT", new Scope(List.of()));
        return IntStream.range(0, columns.size())
                .mapToObj(i -> Evaluator.fold(environment
                        .analysis()
                        .cast(binder.constant(written.get(i)), columns.get(i).type(), origin)))
                .toList();
    }

    private static String label(List<Literal> values, Analysis analysis) {
        String text = values.stream()
                .map(value -> String.valueOf(Evaluator.fold(analysis.cast(value, Primitive.STRING, Origin.UNKNOWN))
                        .value()))
                .collect(Collectors.joining(", "));
        return values.size() == 1 ? text : "{" + text + "}";
    }
}
