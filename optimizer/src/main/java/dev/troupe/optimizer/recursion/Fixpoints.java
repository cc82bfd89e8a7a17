package dev.troupe.optimizer.recursion;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Cardinality;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.storage.table.Table;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Computes the recursions of one query, and puts their rows into its plan. */
public final class Fixpoints {
    /** The most rows of one recursion. */
    public static final int MAX_ROWS = 1_000_000;

    private static final long ALL = Long.MAX_VALUE;

    /** The functions whose last argument may be a seed. */
    private static final Set<String> SEEDED = Set.of("rand", "random", "randn", "randstr", "shuffle", "uuid");

    private final RowKeeper keeper;
    private final Map<Table, Levels> recursions = new HashMap<>();

    private Fixpoints(RowKeeper keeper) {
        this.keeper = keeper;
    }

    /** The query with no {@link PendingTable}. It is good for as long as {@code keeper} keeps its rows. */
    public static Query resolve(Query query, RowKeeper keeper) {
        return query.withPlan(new Fixpoints(keeper).resolve(query.plan(), ALL));
    }

    /** Under a limit, a recursion stops once it has the rows that are {@code wanted}, so it need have no end of its own. */
    private Plan resolve(Plan plan, long wanted) {
        return switch (plan) {
            case Scan scan
            when scan.table() instanceof Recursion recursion ->
                compute(recursion, wanted).all(scan.output());
            case Scan scan
            when scan.table() instanceof LastLevel level ->
                Objects.requireNonNull(recursions.get(level)).last(scan.output());
            case Limit limit ->
                plan.mapInputs(input ->
                        resolve(input, Cardinality.add(Math.min(wanted, limit.count()), limit.offset())));
            case Project _, Union _ -> plan.mapInputs(input -> resolve(input, wanted));
            default -> plan.mapInputs(input -> resolve(input, ALL));
        };
    }

    private Levels compute(Recursion recursion, long wanted) {
        Levels levels = new Levels(recursion, keeper);
        recursions.put(recursion.self(), levels);
        Query next = recursion.anchor();
        for (int level = 1; levels.size() < wanted; level++) {
            Plan rows = recursion.distinct()
                    ? new Limit(new Aggregate(next.plan(), next.output(), List.of()), MAX_ROWS + 1, 0)
                    : new Limit(next.plan(), Math.min(wanted, MAX_ROWS + 1) - levels.size(), 0);
            if (!levels.add(next.withPlan(resolve(rows, ALL)))) {
                break;
            }
            checkLimits(recursion, level, levels.size());
            next = recursion.step().withPlan(reseeded(recursion.step().plan(), level - 1));
        }
        return levels;
    }

    /** Moves the seeds on, or each level would draw the same values. */
    private static Plan reseeded(Plan plan, int shift) {
        Plan below = plan.mapInputs(input -> reseeded(input, shift));
        return Plans.isDeterministic(plan) ? below : Plans.mapExpressions(below, value -> reseeded(value, shift));
    }

    private static Expression reseeded(Expression value, int shift) {
        if (value instanceof Call call
                && SEEDED.contains(call.function())
                && !call.arguments().isEmpty()
                && call.arguments().getLast() instanceof Literal(Long seed, DataType type)
                && type == Primitive.BIGINT) {
            List<Expression> arguments = new ArrayList<>(call.arguments());
            arguments.set(arguments.size() - 1, new Literal(seed + shift, type));
            return call.withChildren(arguments);
        }
        return value.mapChildren(child -> reseeded(child, shift));
    }

    private static void checkLimits(Recursion recursion, int level, long rows) {
        if (level > recursion.levels()) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "`%s` goes on past %d levels. If it does end, write MAX RECURSION LEVEL n before its AS."
                            .formatted(recursion.name(), recursion.levels()),
                    recursion.origin());
        }
        if (rows > MAX_ROWS) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The recursion `%s` has more than %d rows.".formatted(recursion.name(), MAX_ROWS),
                    recursion.origin());
        }
    }
}
