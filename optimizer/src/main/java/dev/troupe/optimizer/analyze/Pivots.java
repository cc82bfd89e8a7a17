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
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Analyzes PIVOT and UNPIVOT. */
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

    static Analyzed unpivot(Relation.Unpivot unpivot, Analyzed input, Environment environment) {
        Analysis analysis = environment.analysis();
        PlanBuilder builder = new PlanBuilder(input.plan(), analysis);
        Binder binder = new Binder(environment, "UNPIVOT", input.scope());
        Function<Expr, Field> field = written -> {
            Bound value = binder.bind(written);
            String name = analysis.names().of(written);
            return new Field(name, builder.column(value, name));
        };
        List<List<Field>> sets = unpivot.sets().stream()
                .map(set -> set.values().stream().map(field).toList())
                .toList();
        List<Field> kept = unpivot.kept() != null
                ? unpivot.kept().stream().map(field).toList()
                : others(input.scope(), sets.stream().flatMap(List::stream));
        if (sets.isEmpty()) {
            sets = others(input.scope(), kept.stream()).stream().map(List::of).toList();
        }
        List<DataType> types = valueTypes(unpivot, sets);
        List<List<Expression>> projections = new ArrayList<>();
        for (List<Field> set : sets) {
            String label = unpivot.sets().isEmpty()
                    ? null
                    : unpivot.sets().get(projections.size()).label();
            List<Expression> row =
                    new ArrayList<>(kept.stream().map(Field::column).toList());
            row.add(Sources.literal(
                    label != null ? label : set.stream().map(Field::name).collect(Collectors.joining("_")),
                    Primitive.STRING));
            IntStream.range(0, set.size())
                    .forEach(i -> row.add(analysis.cast(set.get(i).column(), types.get(i), unpivot.origin())));
            projections.add(List.copyOf(row));
        }
        List<String> names = Stream.of(
                        kept.stream().map(Field::name), Stream.of(unpivot.labelName()), unpivot.valueNames().stream())
                .flatMap(part -> part)
                .toList();
        List<ColumnRef> output = IntStream.range(0, names.size())
                .mapToObj(i -> analysis.ids()
                        .column(names.get(i), projections.getFirst().get(i).type()))
                .toList();
        Plan plan = new Expand(builder.build(), output, List.copyOf(projections));
        Expression hasValue = Or.of(output.stream()
                .skip(kept.size() + 1L)
                .map(value -> new Not(new IsNull(value)))
                .toList());
        return new Analyzed(
                unpivot.keepsNulls() ? plan : new Filter(plan, hasValue),
                new Scope(output.stream()
                        .map(column -> new Field(column.name(), column))
                        .toList()));
    }

    private static List<DataType> valueTypes(Relation.Unpivot unpivot, List<List<Field>> sets) {
        int width = unpivot.valueNames().size();
        if (sets.isEmpty() || sets.stream().anyMatch(set -> set.size() != width)) {
            throw new TroupeException(
                    ErrorCode.NUM_COLUMNS_MISMATCH,
                    "UNPIVOT needs at least one entry, each of %d column(s).".formatted(width),
                    unpivot.origin());
        }
        return IntStream.range(0, width)
                .mapToObj(i -> Analysis.commonType(
                        sets.stream().map(set -> set.get(i).column()).toList(),
                        "the columns of UNPIVOT",
                        unpivot.origin()))
                .toList();
    }

    private static List<Field> others(Scope scope, Stream<Field> taken) {
        ColumnSet columns = ColumnSet.of(taken.map(Field::column).toList());
        return scope.fields().stream()
                .filter(field -> !columns.contains(field.column()))
                .toList();
    }
}
