package dev.troupe.optimizer.analyze;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.Window;
import dev.troupe.optimizer.plan.WindowCall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Puts computed columns, subqueries and filters on top of a plan, with as few projections as their order allows. */
final class PlanBuilder {
    private final Analysis analysis;
    private final Set<ColumnRef> available;
    private final Map<ColumnRef, Assignment> pending = new LinkedHashMap<>();
    private Plan plan;
    private int levels;

    PlanBuilder(Plan input, Analysis analysis) {
        this.analysis = analysis;
        plan = input;
        available = new HashSet<>(input.output());
    }

    /** A column that holds the value: the value itself if it is one of the plan's, and otherwise a new one. */
    ColumnRef column(Bound bound, String name) {
        if (bound.value() instanceof ColumnRef column && has(column)) {
            return column;
        }
        return define(bound, name);
    }

    ColumnRef define(Bound bound, String name) {
        ColumnRef column = analysis.columnFor(bound.value(), name);
        assign(column, bound);
        return column;
    }

    /** Computes {@code column}, unless the plan has it already. */
    void assign(ColumnRef column, Bound bound) {
        if (!has(column)) {
            prepare(bound);
            pending.put(column, new Assignment(column, bound.value()));
        }
    }

    /** Makes all that the expression reads available to the next operator. */
    void prepare(Bound bound) {
        if (needsPending(bound)) {
            flush();
        }
        bound.subqueries().forEach(this::join);
    }

    /** Filters the rows. A subquery comes after the conjuncts before it, since those may guard it. */
    void filter(Bound condition) {
        if (needsPending(condition)) {
            flush();
        }
        ThreeValued.Condition restored = ThreeValued.of(plan, condition.value(), analysis);
        plan = restored.plan();
        Deque<Subquery> waiting = new ArrayDeque<>(condition.subqueries());
        List<Expression> ready = new ArrayList<>();
        for (Expression conjunct : And.conjuncts(restored.value())) {
            ColumnSet reads = waiting.isEmpty() ? ColumnSet.EMPTY : conjunct.columns();
            while (waiting.stream().anyMatch(subquery -> reads.contains(subquery.result()))) {
                filter(ready);
                ready.clear();
                join(waiting.removeFirst());
            }
            ready.add(conjunct);
        }
        filter(ready);
    }

    /** Computes window functions, of which all that they read must be at hand. */
    void window(List<ColumnRef> partitionBy, List<SortKey> orderBy, List<WindowCall> calls) {
        flush();
        push(new Window(plan, partitionBy, orderBy, calls));
        calls.forEach(call -> available.add(call.column()));
    }

    /** Repeats each row for the elements of an array, unless that was done already. */
    void explode(Bound array, ColumnRef element, boolean outer) {
        if (!has(element)) {
            prepare(array);
            flush();
            push(new Explode(plan, array.value(), element, outer));
            available.add(element);
        }
    }

    /** The plan with all of its input's columns, and the new ones. */
    Plan build() {
        flush();
        return plan;
    }

    /** The plan with just these columns. */
    Plan build(List<ColumnRef> columns) {
        return new Project(
                plan,
                columns.stream()
                        .distinct()
                        .map(column -> pending.getOrDefault(column, Assignment.identity(column)))
                        .toList());
    }

    private boolean has(ColumnRef column) {
        return available.contains(column) || pending.containsKey(column);
    }

    private boolean needsPending(Bound bound) {
        return !pending.isEmpty() && bound.reads().stream().anyMatch(pending::containsKey);
    }

    private void filter(List<Expression> conjuncts) {
        if (!conjuncts.isEmpty()) {
            push(new Filter(plan, And.of(conjuncts)));
        }
    }

    private void join(Subquery subquery) {
        push(subquery.joinTo(plan));
        available.add(subquery.result());
    }

    private void flush() {
        if (!pending.isEmpty()) {
            push(build(Stream.concat(plan.output().stream(), pending.keySet().stream())
                    .toList()));
            available.addAll(pending.keySet());
            pending.clear();
        }
    }

    private void push(Plan operator) {
        Analysis.checkDepth(++levels);
        plan = operator;
    }
}
