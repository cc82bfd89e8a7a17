package dev.troupe.optimizer.normalize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.OptionalRules;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanText;
import dev.troupe.optimizer.plan.PlanValidator;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.switches.Named;
import dev.troupe.optimizer.switches.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A query over the {@link SmallTables}, normalized, with assertions about what became of it. */
record Normalized(Query before, Query after, Set<String> applied) {
    /** Also checks that the query gives the same rows as before, and no error. */
    static Normalized query(String sql) {
        Normalized result = planOnly(sql);
        result.hasRows(Interpreter.run(result.before));
        return result;
    }

    /** For queries that are random, or meant to fail. */
    static Normalized planOnly(String sql) {
        Query before = SmallTables.analyze(sql);
        Rewrites rewrites = new Rewrites(OptionalRules.switches(Settings.DEFAULTS));
        Query after = Normalizer.normalize(before, rewrites);
        assertThat(PlanValidator.problems(after.plan(), after.output())).isEmpty();
        assertThat(operators(after.plan())).noneMatch(Normalized::isForbidden);
        return new Normalized(before, after, Set.copyOf(rewrites.applied()));
    }

    void hasRows(List<List<Literal>> expected) {
        assertThat(Interpreter.run(after)).as(this::text).containsExactlyInAnyOrderElementsOf(expected);
    }

    Normalized fires(Class<? extends Named> rewrite) {
        assertThat(applied).as(this::text).contains(rewrite.getSimpleName());
        return this;
    }

    Normalized doesNotFire(Class<? extends Named> rewrite) {
        assertThat(applied).as(this::text).doesNotContain(rewrite.getSimpleName());
        return this;
    }

    /** The operators but for projections, with scans as their tables and joins as their kinds: {@code SEMI(a, Filter(b))}. */
    Normalized hasShape(String expected) {
        assertThat(shape(after.plan())).as(this::text).isEqualTo(expected);
        return this;
    }

    /** The conjuncts directly above the scan of {@code table} are those of {@code predicate}, in any order. */
    Normalized filters(String table, String predicate) {
        assertThat(conjunctsOn(after.plan(), table))
                .as(this::text)
                .containsExactlyInAnyOrderElementsOf(conjunctsOn(
                        SmallTables.analyze("SELECT * FROM " + table + " WHERE " + predicate)
                                .plan(),
                        table));
        return this;
    }

    Normalized reads(String table, String... columns) {
        assertThat(all(Scan.class))
                .filteredOn(scan -> scan.table().name().equals(table))
                .flatExtracting(Scan::output)
                .extracting(ColumnRef::name)
                .as(this::text)
                .containsExactly(columns);
        return this;
    }

    <T extends Plan> List<T> all(Class<T> type) {
        return operators(after.plan()).filter(type::isInstance).map(type::cast).toList();
    }

    private String text() {
        return "\n" + PlanText.of(before.plan()) + "became\n" + PlanText.of(after.plan());
    }

    private static boolean isForbidden(Plan plan) {
        return plan instanceof DependentJoin
                || (plan instanceof Join join && join.kind() == JoinKind.Simple.RIGHT)
                || (plan instanceof Aggregate aggregate
                        && aggregate.aggregations().stream()
                                .anyMatch(each -> each.call().distinct()));
    }

    private static List<String> conjunctsOn(Plan plan, String table) {
        return operators(plan)
                .flatMap(each -> each instanceof Filter(Scan scan, Expression predicate)
                                && scan.table().name().equals(table)
                        ? And.conjuncts(predicate).stream()
                        : Stream.empty())
                .map(ExpressionText::of)
                .toList();
    }

    private static Stream<Plan> operators(Plan plan) {
        List<Plan> all = new ArrayList<>(List.of(plan));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).inputs());
        }
        return all.stream();
    }

    private static String shape(Plan plan) {
        String inputs = plan.inputs().stream().map(Normalized::shape).collect(Collectors.joining(", "));
        return switch (plan) {
            case Project _ -> inputs;
            case Scan scan -> scan.table().name();
            case Join(JoinKind.Simple kind, var _, var _, var _) -> kind + "(" + inputs + ")";
            case Join join -> join.kind().getClass().getSimpleName() + "(" + inputs + ")";
            default -> plan.getClass().getSimpleName() + (inputs.isEmpty() ? "" : "(" + inputs + ")");
        };
    }
}
