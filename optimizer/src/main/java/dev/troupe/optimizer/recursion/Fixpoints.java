package dev.troupe.optimizer.recursion;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Values;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Cardinality;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.storage.table.Table;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Computes the recursions of one query, and puts their rows into its plan. The rows are held on the driver. */
public final class Fixpoints {
    /** The most rows of one recursion. */
    public static final int MAX_ROWS = 1_000_000;

    private static final long ALL = Long.MAX_VALUE;

    /** The functions whose last argument may be a seed. */
    private static final Set<String> SEEDED = Set.of("rand", "random", "randn", "randstr", "shuffle");

    private final Function<Query, List<Row>> runner;
    private final Map<Table, List<List<Expression>>> lastLevels = new HashMap<>();

    private Fixpoints(Function<Query, List<Row>> runner) {
        this.runner = runner;
    }

    /** The query with no {@link PendingTable}. {@code runner} runs the queries that this takes, which have none either. */
    public static Query resolve(Query query, Function<Query, List<Row>> runner) {
        return query.withPlan(new Fixpoints(runner).resolve(query.plan(), ALL));
    }

    /** Under a limit, a recursion stops once it has the rows that are {@code wanted}, so it need have no end of its own. */
    private Plan resolve(Plan plan, long wanted) {
        return switch (plan) {
            case Scan scan
            when scan.table() instanceof Recursion recursion -> new Rows(scan.output(), rows(recursion, wanted));
            case Scan scan
            when scan.table() instanceof LastLevel level ->
                new Rows(scan.output(), Objects.requireNonNull(lastLevels.get(level)));
            case Limit limit ->
                plan.mapInputs(input ->
                        resolve(input, Cardinality.add(Math.min(wanted, limit.count()), limit.offset())));
            case Project _, Union _ -> plan.mapInputs(input -> resolve(input, wanted));
            default -> plan.mapInputs(input -> resolve(input, ALL));
        };
    }

    private List<List<Expression>> rows(Recursion recursion, long wanted) {
        Collection<List<Expression>> all = recursion.distinct() ? new LinkedHashSet<>() : new ArrayList<>();
        Query next = recursion.anchor();
        for (int level = 1; all.size() < wanted; level++) {
            List<List<Expression>> added = new ArrayList<>();
            for (Row row : run(
                    next,
                    recursion.distinct() ? MAX_ROWS + 1 : Math.min(wanted, MAX_ROWS + 1) - all.size(),
                    recursion.distinct())) {
                List<Expression> values = literals(row, recursion.schema());
                if (all.add(values)) {
                    added.add(values);
                }
            }
            if (added.isEmpty()) {
                break;
            }
            checkLimits(recursion, level, all.size());
            lastLevels.put(recursion.self(), added);
            next = recursion.step().withPlan(reseeded(recursion.step().plan(), level - 1));
        }
        return List.copyOf(all);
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

    private List<Row> run(Query query, long most, boolean distinct) {
        Plan rows = distinct ? new Aggregate(query.plan(), query.output(), List.of()) : query.plan();
        return runner.apply(query.withPlan(resolve(new Limit(rows, most, 0), ALL)));
    }

    private static List<Expression> literals(Row row, StructType schema) {
        return IntStream.range(0, schema.size())
                .<Expression>mapToObj(i -> new Literal(
                        Values.fromExternal(row.get(i), schema.field(i).dataType()),
                        schema.field(i).dataType()))
                .toList();
    }

    private static void checkLimits(Recursion recursion, int level, int rows) {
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
