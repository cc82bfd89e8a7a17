package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import java.util.List;
import java.util.function.Function;

/**
 * Certain bounds on the number of rows; unlike estimates, they may decide answers.
 *
 * @param most {@code Long.MAX_VALUE} for no bound
 */
public record Cardinality(boolean atLeastOne, long most) {
    static final Cardinality ANY = new Cardinality(false, Long.MAX_VALUE);

    public boolean isExactlyOne() {
        return atLeastOne && most == 1;
    }

    /** The sum of two counts, or no bound if it is too large. */
    public static long add(long first, long second) {
        return first > Long.MAX_VALUE - second ? Long.MAX_VALUE : first + second;
    }

    static Cardinality of(Plan plan, Function<Plan, Cardinality> known) {
        List<Cardinality> inputs = plan.inputs().stream().map(known).toList();
        return switch (plan) {
            case Scan _, SharedRead _, MapPartitions _ -> ANY;
            case Rows rows ->
                new Cardinality(!rows.rows().isEmpty(), rows.rows().size());
            case Filter _ -> new Cardinality(false, inputs.getFirst().most);
            case Project _, Sort _, Share _ -> inputs.getLast();
            case Window _ -> inputs.getFirst();
            case Explode explode -> inputs.getFirst().times(new Cardinality(explode.outer(), Long.MAX_VALUE));
            case Expand expand ->
                inputs.getFirst()
                        .times(new Cardinality(true, expand.projections().size()));
            case Aggregate aggregate -> aggregate.keys().isEmpty() ? new Cardinality(true, 1) : inputs.getFirst();
            case Join join -> inputs.getFirst().join(join.kind(), inputs.getLast(), join.condition());
            case DependentJoin join -> inputs.getFirst().join(join.kind(), inputs.getLast(), join.condition());
            case Union _ -> inputs.stream().reduce(new Cardinality(false, 0), Cardinality::plus);
            case TopN top when !top.partitionBy().isEmpty() -> new Cardinality(false, inputs.getFirst().most);
            case TopN top -> inputs.getFirst().limit(top.count(), top.offset());
            case Limit limit -> inputs.getFirst().limit(limit.count(), limit.offset());
        };
    }

    private Cardinality join(JoinKind kind, Cardinality right, Expression condition) {
        if (!(kind instanceof JoinKind.Simple simple)) {
            return this;
        }
        return switch (simple) {
            case INNER -> times(new Cardinality(right.atLeastOne && condition.equals(Literal.TRUE), right.most));
            case LEFT -> times(new Cardinality(true, Math.max(1, right.most)));
            case RIGHT, FULL -> ANY;
            case SEMI, ANTI -> new Cardinality(false, most);
        };
    }

    private Cardinality limit(long count, long offset) {
        long available = most == Long.MAX_VALUE ? most : Math.max(0, most - offset);
        return new Cardinality(atLeastOne && offset == 0 && count > 0, Math.min(count, available));
    }

    private Cardinality plus(Cardinality other) {
        return new Cardinality(atLeastOne || other.atLeastOne, add(most, other.most));
    }

    private Cardinality times(Cardinality other) {
        boolean overflows = other.most != 0 && most > Long.MAX_VALUE / other.most;
        return new Cardinality(atLeastOne && other.atLeastOne, overflows ? Long.MAX_VALUE : most * other.most);
    }
}
