package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.types.ArrayType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Checks what every logical plan must satisfy, so that a faulty rewrite is caught where it happens. */
public final class PlanValidator {
    private final PlanProperties properties = new PlanProperties();
    private final BitSet defined = new BitSet();
    private final Map<Integer, Share> visibleShares = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    private PlanValidator() {}

    /** What is wrong with a whole plan that is to return {@code output}; nothing if it is sound. */
    public static List<String> problems(Plan plan, List<ColumnRef> output) {
        PlanValidator validator = new PlanValidator();
        validator.check(plan, ColumnSet.EMPTY);
        validator.checkReads(plan, output, validator.properties.output(plan));
        return validator.problems;
    }

    private void check(Plan plan, ColumnSet outer) {
        ColumnSet provided = ColumnSet.EMPTY;
        for (Plan input : plan.inputs()) {
            check(input, plan instanceof DependentJoin ? outer.union(provided) : outer);
            provided = provided.union(properties.output(input));
            if (plan instanceof Share share && visibleShares.remove(share.id()) == null) {
                visibleShares.put(share.id(), share);
            }
        }
        for (ColumnRef column : Plans.defined(plan)) {
            require(!defined.get(column.id()), plan, () -> "defines " + column + " again");
            defined.set(column.id());
        }
        checkReads(plan, Plans.expressions(plan), provided.union(outer));
        checkShape(plan, provided);
    }

    private void checkShape(Plan plan, ColumnSet provided) {
        switch (plan) {
            case Scan _, Limit _ -> {}
            case Rows rows -> rows.rows().forEach(row -> checkTypes(plan, rows.output(), row));
            case Filter filter -> checkPredicate(plan, filter.predicate());
            case Join join -> checkPredicate(plan, join.condition());
            case DependentJoin join -> checkPredicate(plan, join.condition());
            case Project project -> {
                checkTypes(plan, project.output(), Plans.expressions(project));
                checkReads(
                        plan,
                        project.assignments().stream()
                                .filter(Assignment::isIdentity)
                                .map(Assignment::column)
                                .toList(),
                        provided);
                require(
                        properties.output(plan).size() == project.assignments().size(),
                        plan,
                        () -> "lists a column twice");
            }
            case Explode explode ->
                require(
                        explode.array()
                                .type()
                                .equals(new ArrayType(explode.element().type())),
                        plan,
                        () -> "has elements of another type");
            case Expand expand -> expand.projections().forEach(row -> checkTypes(plan, expand.output(), row));
            case Aggregate aggregate -> {
                checkReads(plan, aggregate.keys(), provided);
                require(
                        ColumnSet.of(aggregate.keys()).size()
                                == aggregate.keys().size(),
                        plan,
                        () -> "lists a key twice");
            }
            case Window window ->
                checkReads(plan, Window.expressions(window.partitionBy(), window.orderBy(), List.of()), provided);
            case Sort _, TopN _, MapPartitions _ -> checkReads(plan, Plans.expressions(plan), provided);
            case Union union -> {
                for (int i = 0; i < union.branches().size(); i++) {
                    checkTypes(plan, union.output(), union.sources().get(i));
                    checkReads(
                            plan,
                            union.sources().get(i),
                            properties.output(union.branches().get(i)));
                }
            }
            case Share share -> checkReads(plan, share.columns(), properties.output(share.producer()));
            case SharedRead read -> {
                Share share = visibleShares.get(read.id());
                require(share != null, plan, () -> "has no share above it");
                if (share != null) {
                    checkTypes(plan, read.output(), share.columns());
                }
            }
        }
    }

    private void checkReads(Plan plan, List<? extends Expression> expressions, ColumnSet visible) {
        ColumnSet missing = ColumnSet.of(expressions).minus(visible);
        require(missing.isEmpty(), plan, () -> "lacks the columns " + missing);
    }

    private void checkPredicate(Plan plan, Expression predicate) {
        require(
                predicate.type() == Primitive.BOOLEAN,
                plan,
                () -> "tests a value of type " + predicate.type().sql());
    }

    private void checkTypes(Plan plan, List<ColumnRef> columns, List<? extends Expression> values) {
        boolean agree = columns.size() == values.size()
                && IntStream.range(0, columns.size())
                        .allMatch(
                                i -> columns.get(i).type().equals(values.get(i).type()));
        require(agree, plan, () -> "fills " + columns + " with " + values);
    }

    private void require(boolean holds, Plan plan, Supplier<String> problem) {
        if (!holds) {
            problems.add(plan.getClass().getSimpleName() + " " + problem.get());
        }
    }
}
