package dev.troupe.optimizer.normalize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.OptionalRules;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.optimizer.switches.Rewrites;
import dev.troupe.storage.table.RangeTable;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plans as programs write them. With a rewrite that is exponential, these would not finish. */
class LargePlansTest {
    private static final CallContext CALL = new CallContext(Origin.UNKNOWN, ZoneOffset.UTC, Instant.EPOCH);

    /** Plans are walked recursively, so the engine plans on threads with more stack than a test has. */
    private static final int STACK_BYTES = 4 << 20;

    private final Ids ids = new Ids();

    @Test
    void stackedProjectionsThatEachDoubleTheLastAreNotInlined() {
        Plan plan = range();
        for (int i = 0; i < 1000; i++) {
            ColumnRef last = plan.output().getFirst();
            plan = new Project(plan, List.of(assign(plus(last, last))));
        }
        Plan normalized =
                normalize(new Filter(plan, Comparison.equal(plan.output().getFirst(), number(0))));
        assertThat(count(normalized, Project.class)).isEqualTo(1000);
    }

    @Test
    void stackedProjectionsThatEachAddAColumnBecomeOne() {
        Plan plan = range();
        ColumnRef id = plan.output().getFirst();
        for (int i = 0; i < 1000; i++) {
            plan = Project.extend(plan, List.of(assign(plus(id, number(i)))));
        }
        assertThat(count(normalize(plan), Project.class)).isEqualTo(1);
    }

    @Test
    void stackedFiltersAndIncrementsStayOfBoundedSize() {
        Plan plan = range();
        for (int i = 0; i < 200; i++) {
            ColumnRef last = plan.output().getFirst();
            plan = new Project(
                    new Filter(plan, new Comparison(Comparison.Operator.GREATER, last, number(0))),
                    List.of(assign(plus(last, number(1)))));
        }
        Predicate<Plan> bloated = operator -> Plans.expressions(operator).stream()
                .flatMap(expression -> And.conjuncts(expression).stream())
                .anyMatch(expression -> ExpressionText.of(expression).length() > 1000);
        assertThat(Plans.anyMatch(normalize(plan), bloated)).isFalse();
    }

    @Test
    void aWideDistinctIsJoinedOnAllItsColumns() {
        Plan left = wide();
        Plan right = wide();
        List<Comparison> equal = IntStream.range(0, 2000)
                .mapToObj(i ->
                        Comparison.equal(left.output().get(i), right.output().get(i)))
                .toList();
        Plan normalized = normalize(Filter.of(new Join(JoinKind.Simple.FULL, left, right, Literal.TRUE), equal));
        assertThat(normalized)
                .isInstanceOfSatisfying(
                        Join.class,
                        join -> assertThat(And.conjuncts(join.condition())).hasSize(2000));
    }

    @Test
    void aLongOrBecomesAListOnBothSidesOfAJoin() {
        Plan left = range();
        Plan right = range();
        ColumnRef key = left.output().getFirst();
        Expression any = Or.of(IntStream.range(0, 10_000)
                .mapToObj(i -> Comparison.equal(key, number(i)))
                .toList());
        Plan join = normalize(new Filter(
                new Join(
                        JoinKind.Simple.INNER,
                        left,
                        right,
                        Comparison.equal(key, right.output().getFirst())),
                any));
        assertThat(join.inputs())
                .hasSize(2)
                .allMatch(input ->
                        input instanceof Filter(var _, InList in) && in.items().size() == 10_000);
    }

    @Test
    void aChainOfUnionsBecomesOne() {
        Plan plan = range();
        for (int i = 0; i < 1000; i++) {
            Plan next = range();
            plan = new Union(
                    List.of(plan, next),
                    List.of(ids.column("id", Primitive.BIGINT)),
                    List.of(plan.output(), next.output()));
        }
        assertThat(normalize(plan).inputs()).hasSize(1001);
    }

    @Test
    void manySubqueriesThatNeedTheDomainDoNotMultiplyTheOuterQuery() {
        Plan plan = range();
        ColumnRef id = plan.output().getFirst();
        for (int i = 0; i < 100; i++) {
            Plan inner = range();
            Plan first = new Limit(
                    new Filter(
                            inner,
                            new Comparison(
                                    Comparison.Operator.GREATER, inner.output().getFirst(), id)),
                    1,
                    0);
            plan = new DependentJoin(new JoinKind.Single(Origin.UNKNOWN), plan, first, Literal.TRUE);
        }
        assertThat(count(normalize(plan), Scan.class)).isEqualTo(102);
    }

    private Plan wide() {
        Plan range = range();
        Plan plan = new Project(
                range,
                IntStream.range(0, 2000)
                        .mapToObj(i -> assign(plus(range.output().getFirst(), number(i))))
                        .toList());
        return new Aggregate(plan, plan.output(), List.of());
    }

    private Plan normalize(Plan plan) {
        StructType schema = new StructType(plan.output().stream()
                .map(column -> new StructField(column.name(), column.type()))
                .toList());
        Query query = new Query(plan, plan.output(), schema, ids);
        Executor deepStack = task -> Thread.ofPlatform().stackSize(STACK_BYTES).start(task);
        return CompletableFuture.supplyAsync(
                        () -> Normalizer.normalize(query, new Rewrites(OptionalRules.switches(Settings.DEFAULTS))),
                        deepStack)
                .join()
                .plan();
    }

    private Plan range() {
        return new Scan(new RangeTable(0, 10, 1), List.of(ids.column("id", Primitive.BIGINT)), List.of(0));
    }

    private Assignment assign(Expression value) {
        return new Assignment(ids.column("v", value.type()), value);
    }

    private static Expression plus(Expression left, Expression right) {
        return FunctionLibrary.bind("+", List.of(left, right), CALL);
    }

    private static Literal number(long value) {
        return new Literal(value, Primitive.BIGINT);
    }

    private static long count(Plan plan, Class<? extends Plan> type) {
        long count = type.isInstance(plan) ? 1 : 0;
        for (Plan input : plan.inputs()) {
            count += count(input, type);
        }
        return count;
    }
}
