package dev.troupe.optimizer;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Makes plans in normal form that are rich in joins of all kinds, over small tables with NULLs and duplicates. */
final class RandomJoinQueries {
    private static final Call.Traits FAILING = new Call.Traits(true, false, true, true);
    private static final int VALUES = 4;

    private final Random random;
    private final Ids ids = new Ids();
    private final Map<String, ClaimingTable> tables = new HashMap<>();
    private final List<Share> shares = new ArrayList<>();

    RandomJoinQueries(Random random) {
        this.random = random;
    }

    Map<String, ClaimingTable> tables() {
        return tables;
    }

    /** A query of about this many tables. If it is {@code ordered}, it sorts by all of its columns. */
    Query query(int size, boolean ordered) {
        Plan plan = plan(size);
        List<ColumnRef> output = some(plan, 4);
        if (ordered) {
            plan = new Sort(plan, keys(output));
        }
        for (Share share : shares.reversed()) {
            plan = new Share(share.id(), share.producer(), share.columns(), plan);
        }
        StructType schema = new StructType(output.stream()
                .map(column -> new StructField(column.name(), column.type()))
                .toList());
        return new Query(plan, output, schema, ids);
    }

    private Plan plan(int size) {
        int right = random.nextBoolean() || size == 1 ? 1 : random.nextInt(1, size);
        Plan plan = size == 1 ? leaf() : combine(plan(size - right), plan(right));
        return random.nextInt(3) == 0 ? decorate(random.nextBoolean() ? plan : decorate(plan)) : plan;
    }

    private Plan leaf() {
        if (!shares.isEmpty() && random.nextInt(3) == 0) {
            return read(pick(shares));
        }
        List<List<Long>> rows = Stream.generate(() -> Arrays.asList(value(), value(), value()))
                .limit(random.nextInt(2, 6))
                .toList();
        if (random.nextInt(10) == 0) {
            return new Rows(
                    List.of(fresh(), fresh(), fresh()),
                    rows.stream()
                            .map(row -> row.stream()
                                    .<Expression>map(RandomJoinQueries::literal)
                                    .toList())
                            .toList());
        }
        long size = (long) Math.pow(10, random.nextInt(1, 9));
        List<Long> distinct = Stream.generate(() -> Math.max(2, size / pick(List.of(1, 1, 10, 1000))))
                .limit(3)
                .toList();
        ClaimingTable table = new ClaimingTable(
                "t" + tables.size(), List.of("a", "b", "c"), rows, size, distinct, ClaimingTable.NO_SAMPLE, layout());
        tables.put(table.name(), table);
        return table.scan(ids);
    }

    private TableLayout layout() {
        return switch (random.nextInt(6)) {
            case 0, 1 -> TableLayout.UNBUCKETED;
            case 2 -> TableLayout.REPLICATED;
            default ->
                new TableLayout.Bucketed(
                        pick(List.of(List.of(0), List.of(0), List.of(1), List.of(2), List.of(0, 1), List.of(1, 0))),
                        pick(List.of(2, 4, 8, 8, 12)),
                        List.of());
        };
    }

    private Plan combine(Plan left, Plan right) {
        if (random.nextInt(15) == 0) {
            List<List<ColumnRef>> sources =
                    List.of(List.of(column(left), column(left)), List.of(column(right), column(right)));
            return new Union(List.of(left, right), List.of(fresh(), fresh()), sources);
        }
        JoinKind kind = switch (random.nextInt(16)) {
            case 0, 1, 2, 3 -> JoinKind.Simple.LEFT;
            case 4 -> JoinKind.Simple.FULL;
            case 5 -> JoinKind.Simple.SEMI;
            case 6 -> JoinKind.Simple.ANTI;
            case 7 ->
                new JoinKind.Mark(
                        ids.column("mark", Primitive.BOOLEAN),
                        random.nextBoolean() ? Literal.TRUE : Comparison.equal(column(left), column(right)));
            case 8 -> new JoinKind.Single(Origin.UNKNOWN);
            default -> JoinKind.Simple.INNER;
        };
        List<Expression> conjuncts = new ArrayList<>();
        if (random.nextInt(10) > 0) {
            conjuncts.add(equality(column(left), column(right)));
            if (random.nextInt(3) == 0) {
                conjuncts.add(random.nextBoolean() ? equality(column(right), column(left)) : predicate(left, right));
            }
        }
        return new Join(kind, left, right, And.of(conjuncts));
    }

    private Expression equality(ColumnRef one, ColumnRef other) {
        return switch (random.nextInt(10)) {
            case 0 -> new Comparison(Comparison.Operator.NOT_DISTINCT, one, other);
            case 1 -> Comparison.equal(orElse(one), other);
            default -> Comparison.equal(one, other);
        };
    }

    private Expression predicate(Plan one, Plan other) {
        return switch (random.nextInt(5)) {
            case 0 -> new Or(List.of(new IsNull(column(one)), Comparison.equal(column(one), column(other))));
            case 1 -> new Comparison(Comparison.Operator.LESS, column(one), literal(VALUES - 1L));
            case 2 -> new Comparison(Comparison.Operator.LESS, literal(0L), quotient(column(other)));
            case 3 -> new Not(Comparison.equal(orElse(column(other)), literal(0L)));
            default -> new Not(new Comparison(Comparison.Operator.LESS, column(one), column(other)));
        };
    }

    private Plan decorate(Plan input) {
        return switch (random.nextInt(9)) {
            case 0, 1 ->
                new Filter(
                        input,
                        random.nextInt(4) == 0 ? equality(column(input), column(input)) : predicate(input, input));
            case 2, 3 -> {
                List<Assignment> assignments = new ArrayList<>(
                        some(input, 3).stream().map(Assignment::identity).toList());
                ColumnRef column = column(input);
                assignments.add(
                        new Assignment(fresh(), pick(List.of(column, orElse(column), quotient(orElse(column))))));
                yield new Project(input, assignments);
            }
            case 4, 5 -> {
                AggregateCall count = new AggregateCall(
                        "count", List.of(column(input)), false, Literal.TRUE, Primitive.BIGINT, Origin.UNKNOWN);
                yield new Aggregate(input, some(input, random.nextInt(3)), List.of(new Aggregation(fresh(), count)));
            }
            case 6 ->
                new TopN(
                        input,
                        some(input, random.nextInt(2)),
                        keys(input.output()),
                        random.nextInt(1, 5),
                        random.nextInt(2));
            case 7 ->
                random.nextBoolean()
                        ? new Limit(new Sort(input, keys(input.output())), 4, 1)
                        : new Expand(input, List.of(fresh(), fresh()), expansions(column(input), column(input)));
            default -> {
                shares.add(new Share(ids.share(), input, input.output(), input));
                yield read(shares.getLast());
            }
        };
    }

    private static List<List<Expression>> expansions(ColumnRef one, ColumnRef other) {
        return List.of(List.of(one, other), List.of(one, literal(null)));
    }

    private Plan read(Share share) {
        return new SharedRead(
                share.id(), share.columns().stream().map(ids::copy).toList());
    }

    private Expression orElse(ColumnRef column) {
        return new Coalesce(List.of(column, literal(random.nextLong(2))));
    }

    private static Expression quotient(Expression divisor) {
        return new Call("div", List.of(literal(3L), divisor), Primitive.BIGINT, FAILING, Origin.UNKNOWN);
    }

    private static List<SortKey> keys(List<ColumnRef> columns) {
        return columns.stream().map(column -> new SortKey(column, true, true)).toList();
    }

    private List<ColumnRef> some(Plan plan, int most) {
        return Stream.generate(() -> column(plan)).limit(most).distinct().toList();
    }

    private ColumnRef column(Plan plan) {
        // Half of the time the first column, so that joins and groupings often share their keys.
        return random.nextBoolean() ? plan.output().getFirst() : pick(plan.output());
    }

    private ColumnRef fresh() {
        return ids.column("c", Primitive.BIGINT);
    }

    private Long value() {
        return random.nextInt(8) == 0 ? null : (Long) random.nextLong(random.nextInt(3) == 0 ? 0 : 1, VALUES);
    }

    private static Literal literal(Long value) {
        return new Literal(value, Primitive.BIGINT);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
