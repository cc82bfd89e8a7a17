package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** What is certain about the rows of plans. Each property is derived once for each operator object, when first asked for. */
public final class PlanProperties {
    private final Derived<ColumnSet> output = new Derived<>(this::deriveOutput);
    private final Derived<ColumnSet> free = new Derived<>(this::deriveFree);
    private final Derived<ColumnSet> notNull = new Derived<>(plan -> NotNullColumns.of(plan, this));
    private final Derived<Cardinality> cardinality = new Derived<>(plan -> Cardinality.of(plan, this::cardinality));
    private final Derived<List<ColumnSet>> keys = new Derived<>(plan -> UniqueKeys.of(plan, this));

    private final Derived<Dependencies> dependencies = new Derived<>(plan -> Dependencies.of(plan, this));

    public ColumnSet output(Plan plan) {
        return output.of(plan);
    }

    /** The columns of outer queries that the plan reads. */
    public ColumnSet free(Plan plan) {
        return free.of(plan);
    }

    /** The output columns that never hold NULL. */
    public ColumnSet notNull(Plan plan) {
        return notNull.of(plan);
    }

    public Cardinality cardinality(Plan plan) {
        return cardinality.of(plan);
    }

    /** Sets of output columns in which no two rows agree, NULL being equal to NULL. */
    public List<ColumnSet> keys(Plan plan) {
        return keys.of(plan);
    }

    public Dependencies dependencies(Plan plan) {
        return dependencies.of(plan);
    }

    /** Whether no two rows agree in these columns. */
    public boolean isUnique(Plan plan, ColumnSet columns) {
        List<ColumnSet> candidates = keys(plan);
        return !candidates.isEmpty()
                && candidates.stream().anyMatch(dependencies(plan).closure(columns)::containsAll);
    }

    /** Whether a join on {@code condition} finds at most one row of {@code side} for each row of its other input. */
    public boolean matchesAtMostOne(Plan side, Expression condition) {
        return UniqueKeys.matchesAtMostOne(side, condition, this);
    }

    private ColumnSet deriveOutput(Plan plan) {
        return switch (plan) {
            case Filter _, Sort _, TopN _, Limit _, Share _ ->
                output(plan.inputs().getLast());
            case Join(JoinKind.Mark mark, Plan left, var _, var _) ->
                output(left).union(mark.column().columns());
            case Join join
            when join.kind() == JoinKind.Simple.SEMI || join.kind() == JoinKind.Simple.ANTI -> output(join.left());
            case Join join -> output(join.left()).union(output(join.right()));
            default -> ColumnSet.of(plan.output());
        };
    }

    private ColumnSet deriveFree(Plan plan) {
        ColumnSet read = ColumnSet.of(Plans.expressions(plan));
        ColumnSet provided = ColumnSet.EMPTY;
        for (Plan input : plan.inputs()) {
            read = read.union(free(input));
            provided = provided.union(output(input));
        }
        return read.minus(provided);
    }

    /** A property by operator object: plans are records, whose own hash codes take as long as a walk over them. */
    private static final class Derived<T> {
        private final IdentityHashMap<Plan, T> known = new IdentityHashMap<>();
        private final Function<Plan, T> derive;

        Derived(Function<Plan, T> derive) {
            this.derive = derive;
        }

        T of(Plan plan) {
            T value = known.get(plan);
            if (value == null) {
                // Inputs first, so that the stack holds one small frame for each level of a deep plan.
                for (Plan input : plan.inputs()) {
                    of(input);
                }
                value = derive.apply(plan);
                known.put(plan, value);
            }
            return value;
        }
    }
}
