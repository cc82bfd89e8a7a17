package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.function.nested.Generators;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call of a generator such as {@code explode}, in a select list or in FROM.
 *
 * @param array a struct for each row that it makes
 * @param element the column that holds one of those
 * @param fields the columns that the query sees, and {@code values} how each is taken out of {@code element}
 */
record Generation(Bound array, ColumnRef element, boolean outer, List<Field> fields, List<Bound> values) {
    /** The generation that an item of a select list is, or null. */
    static @Nullable Generation of(Expr item, Binder binder, Analysis analysis) {
        Expr.Call call = callOf(item, analysis);
        List<String> names = switch (item) {
            case Expr.Alias alias -> List.of(alias.name());
            case Expr.Aliases aliases -> aliases.names();
            default -> List.of();
        };
        return call == null ? null : bind(call, List.of(), names, false, binder, analysis);
    }

    /** The call of a generator that an item of a select list is, or null. */
    static Expr.@Nullable Call callOf(Expr item, Analysis analysis) {
        Expr value = switch (item) {
            case Expr.Alias alias -> analysis.parsed(alias.value());
            case Expr.Aliases aliases -> analysis.parsed(aliases.value());
            default -> item;
        };
        return value instanceof Expr.Call call && isGenerator(call) ? call : null;
    }

    static boolean isGenerator(Expr.Call call) {
        return Generators.has(Scope.key(call.name())) || TimeWindows.isCall(call);
    }

    /** The rows of a generator that stands alone in FROM. */
    static Analyzed source(Relation.TableFunction call, Environment environment) {
        Relation oneRow = new Relation.Values(List.of(List.of()), call.origin());
        return Relations.analyze(
                new Relation.Select(oneRow, List.of(new Expr.Call(call.name(), call.arguments(), call.origin()))),
                environment);
    }

    /** A lateral join to a generator with no condition, as {@code LATERAL VIEW} is; null for any other join. */
    static @Nullable Analyzed lateral(Relation.Join join, Analyzed left, Environment environment) {
        boolean outer = join.type() == Relation.JoinType.LEFT;
        if (!(join.right() instanceof Relation.Lateral(Relation right))
                || !(outer || join.type() == Relation.JoinType.INNER)
                || !join.condition().equals(new Relation.JoinCondition.On(new Expr.Literal(true, Primitive.BOOLEAN)))) {
            return null;
        }
        Relation.Aliased alias = right instanceof Relation.Aliased aliased ? aliased : null;
        if (!((alias == null ? right : alias.input()) instanceof Relation.TableFunction call)
                || !Generators.has(Scope.key(call.name()))) {
            return null;
        }
        return beside(
                left,
                new Expr.Call(call.name(), call.arguments(), call.origin()),
                alias == null ? List.of() : List.of(alias.alias()),
                alias == null ? List.of() : alias.columns(),
                outer,
                environment);
    }

    /** The columns of {@code left}, and after them those that a generator makes of each row. */
    static Analyzed beside(
            Analyzed left,
            Expr.Call call,
            List<String> qualifier,
            List<String> aliases,
            boolean outer,
            Environment environment) {
        Analysis analysis = environment.analysis();
        Generation generation =
                bind(call, qualifier, aliases, outer, new Binder(environment, "FROM", left.scope()), analysis);
        PlanBuilder builder = new PlanBuilder(left.plan(), analysis);
        generation.place(builder, UnaryOperator.identity());
        return new Analyzed(
                builder.build(),
                new Scope(
                        Stream.concat(left.scope().fields().stream(), generation.fields.stream())
                                .toList(),
                        left.scope().hidden(),
                        null));
    }

    private static Generation bind(
            Expr.Call call,
            List<String> qualifier,
            List<String> aliases,
            boolean outer,
            Binder binder,
            Analysis analysis) {
        Bound array = binder.generator(call);
        StructType row = (StructType) Lane.elementOf(array.value().type());
        List<String> names = aliases.isEmpty() ? row.names() : aliases;
        if (names.size() != row.size()) {
            throw new TroupeException(
                    ErrorCode.NUM_COLUMNS_MISMATCH,
                    "`%s` makes %d column(s) here, but has %d name(s)."
                            .formatted(call.name(), row.size(), names.size()),
                    call.origin());
        }
        ColumnRef element = analysis.ids().column("generated", row);
        List<Bound> values = row.names().stream()
                .map(name -> new Bound(Structs.fields(element, List.of(name), analysis, call.origin()), call.origin()))
                .toList();
        List<Field> fields = IntStream.range(0, names.size())
                .mapToObj(i -> new Field(
                        qualifier,
                        names.get(i),
                        analysis.columnFor(values.get(i).value(), names.get(i))))
                .toList();
        return new Generation(array, element, outer || Generators.isOuter(Scope.key(call.name())), fields, values);
    }

    /** Makes the rows and their columns, unless the plan has them already. */
    void place(PlanBuilder builder, UnaryOperator<Bound> lift) {
        builder.explode(lift.apply(array), element, outer);
        for (int i = 0; i < fields.size(); i++) {
            builder.assign(fields.get(i).column(), values.get(i));
        }
    }
}
