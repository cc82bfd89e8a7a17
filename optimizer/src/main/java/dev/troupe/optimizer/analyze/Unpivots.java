package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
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

/** Analyzes UNPIVOT, as an {@link Expand} with a projection for each set of columns. */
final class Unpivots {
    private Unpivots() {}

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
        List<List<Expression>> projections = projections(unpivot, kept, sets, analysis);
        List<String> names = Stream.of(
                        kept.stream().map(Field::name), Stream.of(unpivot.labelName()), unpivot.valueNames().stream())
                .flatMap(part -> part)
                .toList();
        List<ColumnRef> output = IntStream.range(0, names.size())
                .mapToObj(i -> analysis.ids()
                        .column(names.get(i), projections.getFirst().get(i).type()))
                .toList();
        Plan plan = new Expand(builder.build(), output, projections);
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

    /** For each set: the columns that are kept, its label, and its values. */
    private static List<List<Expression>> projections(
            Relation.Unpivot unpivot, List<Field> kept, List<List<Field>> sets, Analysis analysis) {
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
        return List.copyOf(projections);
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
