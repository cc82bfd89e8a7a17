package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind.Simple;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Relation.JoinCondition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Analyzes one join. */
final class Joins {
    private final Environment environment;
    private final Analysis analysis;
    private final Origin origin;
    private final Simple kind;
    private final Analyzed left;
    private final Analyzed right;
    private final boolean correlated;

    private Joins(Relation.Join join, Analyzed left, Environment environment) {
        this.environment = environment;
        this.left = left;
        analysis = environment.analysis();
        origin = join.origin();
        kind = Simple.valueOf(join.type().name());
        analysis.tags().joined(join.left());
        if (join.right() instanceof Relation.Lateral(Relation query)) {
            if (kind == Simple.RIGHT || kind == Simple.FULL) {
                throw new TroupeException(ErrorCode.INVALID_QUERY, "A " + kind + " join cannot be LATERAL.", origin);
            }
            Subquery.Correlated lateral = new Binder(environment, "FROM", left.scope()).correlate(query);
            right = lateral.query();
            correlated = !lateral.correlation().isEmpty();
        } else {
            right = Relations.analyze(join.right(), environment);
            correlated = false;
        }
        analysis.tags().joined(join.right());
    }

    static Analyzed join(Relation.Join join, Environment environment) {
        Analyzed left = Relations.analyze(join.left(), environment);
        Analyzed generated = Generation.lateral(join, left, environment);
        if (generated != null) {
            return generated;
        }
        Joins joins = new Joins(join, left, environment);
        return switch (join.condition()) {
            case JoinCondition.On(Expr condition) -> joins.on(condition);
            case JoinCondition.Using(List<String> columns) -> joins.using(columns);
            case JoinCondition.Natural() -> joins.using(joins.commonNames());
        };
    }

    private Analyzed on(Expr condition) {
        Scope both = new Scope(
                concat(left.scope().fields(), right.scope().fields()),
                concat(left.scope().hidden(), right.scope().hidden()),
                null);
        Plan plan = plan(new Binder(environment, "ON", both).joinCondition(condition));
        return new Analyzed(
                plan,
                returnsRight()
                        ? both
                        : new Scope(left.scope().fields(), left.scope().hidden(), null));
    }

    /** A name that both inputs have twice counts twice. */
    private List<String> commonNames() {
        List<String> unpaired = right.scope().fields().stream()
                .map(field -> Scope.key(field.name()))
                .collect(Collectors.toCollection(ArrayList::new));
        List<String> common = new ArrayList<>();
        for (Field field : left.scope().fields()) {
            if (unpaired.remove(Scope.key(field.name()))) {
                common.add(field.name());
            }
        }
        return common;
    }

    /** Each pair of keys becomes one column, and those come first. A key that is not that column is hidden. */
    private Analyzed using(List<String> names) {
        List<Field> leftKeys = keys(names, left.scope());
        List<Field> rightKeys = keys(names, right.scope());
        List<List<Expression>> pairs = IntStream.range(0, names.size())
                .mapToObj(i -> List.<Expression>of(
                        leftKeys.get(i).column(), rightKeys.get(i).column()))
                .toList();
        Plan plan = plan(new Bound(
                And.of(pairs.stream()
                        .map(pair -> analysis.call("=", pair, origin))
                        .toList()),
                origin));

        List<Field> merged = kind == Simple.RIGHT ? rightKeys : leftKeys;
        if (kind == Simple.FULL) {
            PlanBuilder builder = new PlanBuilder(plan, analysis);
            merged = new ArrayList<>();
            for (int i = 0; i < pairs.size(); i++) {
                String name = leftKeys.get(i).name();
                merged.add(new Field(
                        name,
                        builder.define(new Bound(analysis.call("coalesce", pairs.get(i), origin), origin), name)));
            }
            plan = builder.build();
        }
        List<Field> fields = concat(merged, without(left.scope().fields(), leftKeys));
        List<Field> hidden = concat(leftKeys, left.scope().hidden());
        if (returnsRight()) {
            fields = concat(fields, without(right.scope().fields(), rightKeys));
            hidden = concat(hidden, concat(rightKeys, right.scope().hidden()));
        }
        return new Analyzed(plan, new Scope(fields, without(hidden, merged), null));
    }

    /** As in Spark, of several columns with one name the first is the key. */
    private List<Field> keys(List<String> names, Scope scope) {
        List<Field> keys = new ArrayList<>();
        for (String name : names) {
            List<Field> named = scope.findAll(List.of(name));
            if (named.isEmpty()) {
                throw Scope.unresolved(List.of(name), List.of(scope), origin);
            }
            keys.add(named.getFirst());
        }
        return keys;
    }

    private Plan plan(Bound condition) {
        Plan plan = condition.subqueries().isEmpty()
                ? join(left.plan(), right.plan(), condition.value())
                : withSubqueries(condition);
        if (kind == Simple.LEFT || kind == Simple.FULL) {
            analysis.facts().padWithNulls(right.plan().output());
        }
        if (kind == Simple.RIGHT || kind == Simple.FULL) {
            analysis.facts().padWithNulls(left.plan().output());
        }
        return plan;
    }

    private Plan join(Plan leftInput, Plan rightInput, Expression condition) {
        return correlated
                ? new DependentJoin(kind, leftInput, rightInput, condition)
                : new Join(kind, leftInput, rightInput, condition);
    }

    /** Outside an inner join, each subquery goes on top of the input that has all the columns it reads. */
    private Plan withSubqueries(Bound condition) {
        if (kind == Simple.INNER) {
            return filtered(join(left.plan(), right.plan(), Literal.TRUE), condition);
        }
        Analysis.checkDepth(condition.subqueries().size());
        Plan leftInput = left.plan();
        Plan rightInput = right.plan();
        for (Subquery subquery : condition.subqueries()) {
            Set<ColumnRef> reads = subquery.reads();
            if (Collections.disjoint(reads, rightInput.output())) {
                leftInput = subquery.joinTo(leftInput);
            } else if (Collections.disjoint(reads, leftInput.output())) {
                rightInput = subquery.joinTo(rightInput);
            } else {
                return asLateral(condition);
            }
        }
        return join(leftInput, rightInput, condition.value());
    }

    /** Moves the whole condition into the input that is not preserved, which then depends on the other. */
    private Plan asLateral(Bound condition) {
        return switch (kind) {
            case INNER, LEFT, SEMI, ANTI ->
                new DependentJoin(kind, left.plan(), filtered(right.plan(), condition), Literal.TRUE);
            case RIGHT -> new DependentJoin(Simple.LEFT, right.plan(), filtered(left.plan(), condition), Literal.TRUE);
            case FULL ->
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FEATURE,
                        "A subquery in the condition of a FULL join can read the columns of only one of its inputs.",
                        condition.origin());
        };
    }

    private Plan filtered(Plan input, Bound condition) {
        PlanBuilder builder = new PlanBuilder(input, analysis);
        builder.filter(condition);
        return builder.build();
    }

    private boolean returnsRight() {
        return kind != Simple.SEMI && kind != Simple.ANTI;
    }

    private static List<Field> concat(List<Field> first, List<Field> second) {
        List<Field> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    private static List<Field> without(List<Field> fields, List<Field> removed) {
        Set<Field> gone = new HashSet<>(removed);
        return fields.stream().filter(field -> !gone.contains(field)).toList();
    }
}
