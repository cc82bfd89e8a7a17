package dev.troupe.optimizer.stage;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.cost.FilterPaths;
import dev.troupe.optimizer.implement.Search;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.OperatorExpressions;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.FilterRoute;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;

/** Numbers the dynamic filters of a query, and carries each from its join down to the scans that it reaches. */
final class DynamicFilters {
    /** The values of one key of a join's build side. It gets an id when it reaches its first scan. */
    static final class Source {
        private final int key;
        private final double rows;
        private final double passRate;
        private final boolean travels;
        private int id;
        private int targets;

        private Source(int key, double rows, double passRate, boolean travels) {
            this.passRate = passRate;
            this.key = key;
            this.rows = rows;
            this.travels = travels;
        }
    }

    /**
     * A filter on its way down.
     *
     * @param exposed whether something that can fail lies between here and the filter's join
     * @param remote whether an exchange does
     * @param joinedRows the most that a join in between returns, and that the filter thins out too
     */
    record Pending(Source source, ColumnRef column, boolean exposed, boolean remote, double joinedRows) {}

    /** A filter is worth sending to a table that has this many times the rows that the filter is made of. */
    private static final int LEAST_TESTS_PER_ROW = 2;

    private final Search search;
    private final boolean enabled;
    private int count;

    DynamicFilters(Search search, boolean enabled) {
        this.search = search;
        this.enabled = enabled;
    }

    /** The filters that a join hands to its probe side. */
    List<Pending> startedBy(Step.Join join, Choice build) {
        List<Pending> started = new ArrayList<>();
        for (int key = 0; enabled && key < join.join().keys().size(); key++) {
            ColumnRef column = FilterPaths.start(join, key);
            double passRate = column == null ? 1 : FilterPaths.passRate(join, key, build);
            if (column != null && passRate < 1) {
                // Keys are computed for every probe row, matched or not.
                boolean exposed = join.join().keys().stream()
                        .anyMatch(each -> (join.buildLeft() ? each.right() : each.left()).canFail());
                Operator.JoinKey equality = join.join().keys().get(key);
                boolean travels = FilterRoute.canTravel(join.buildLeft() ? equality.left() : equality.right());
                started.add(new Pending(new Source(key, build.rows(), passRate, travels), column, exposed, false, 0));
            }
        }
        return started;
    }

    /** Those of the filters on a plan's columns that pass into one of its inputs. */
    List<Pending> into(Choice plan, int input, List<Pending> filters) {
        List<Pending> passed = new ArrayList<>();
        if (filters.isEmpty()) {
            return passed;
        }
        List<Expression> evaluated = evaluatedBy(plan);
        if (!evaluated.stream().allMatch(Expression::isDeterministic)) {
            return passed;
        }
        boolean canFail = evaluated.stream().anyMatch(Expression::canFail)
                || (plan.step() instanceof Step.Join step && step.join().kind() instanceof JoinKind.Single);
        double joined = plan.step() instanceof Step.Join ? plan.group().rows() : 0;
        for (Pending filter : filters) {
            ColumnRef column = FilterPaths.into(plan, input, filter.column());
            boolean remote = filter.remote() || plan.step() instanceof Step.Exchange;
            if (column != null
                    && (filter.source().travels || !remote)
                    && !(filter.exposed() && FilterPaths.invents(plan, input))) {
                passed.add(new Pending(
                        filter.source(),
                        column,
                        filter.exposed() || canFail,
                        remote,
                        Math.max(joined, filter.joinedRows())));
            }
        }
        return passed;
    }

    private static List<Expression> evaluatedBy(Choice plan) {
        return switch (plan.step()) {
            case Step.Run(Operator operator) -> OperatorExpressions.of(operator);
            case Step.Join step ->
                OperatorExpressions.ofJoin(
                        step.join().kind(), step.join().keys(), step.join().residual());
            case Step.Exchange _ ->
                plan.distribution() instanceof Distribution.Hashed hashed ? hashed.keys() : List.of();
            case Step.Read _, Step.Reuse _ -> List.of();
        };
    }

    /** Ends the way of filters at a scan. The one from the nearest join comes first. */
    List<Operator.FilterTarget> targets(Choice scan, Logical.Read read, List<Pending> filters) {
        if (filters.isEmpty() || !read.filter().isDeterministic()) {
            return List.of();
        }
        List<Operator.FilterTarget> targets = new ArrayList<>();
        double rowsLeft = scan.group().rows();
        for (Pending filter : filters.reversed()) {
            if (filter.remote() && !isWorthSending(filter, scan, read, rowsLeft)) {
                continue;
            }
            rowsLeft *= filter.source().passRate;
            filter.source().targets++;
            if (filter.source().id == 0) {
                filter.source().id = ++count;
            }
            targets.add(new Operator.FilterTarget(filter.source().id, filter.column()));
        }
        return List.copyOf(targets);
    }

    private boolean isWorthSending(Pending filter, Choice scan, Logical.Read read, double rowsLeft) {
        Source source = filter.source();
        return read.scan().table().rowCount() >= source.rows * LEAST_TESTS_PER_ROW
                && search.paysToSend(
                        source.rows, Math.max(rowsLeft, filter.joinedRows()) * (1 - source.passRate), scan);
    }

    /** Whether some of a join's filters are for scans beyond its stage, and so need a {@link FilterRoute}. */
    boolean leaveStage(List<Pending> started, PlanNode probe) {
        return started.stream()
                .map(Pending::source)
                .anyMatch(source -> source.travels
                        && source.targets
                                > FilterRoute.targets(probe)
                                        .filter(target -> target.filterId() == source.id)
                                        .count());
    }

    /** Those of a join's filters that have reached a scan. */
    List<Operator.FilterSource> sources(List<Pending> started) {
        return started.stream()
                .map(Pending::source)
                .filter(source -> source.id != 0)
                .map(source -> new Operator.FilterSource(source.id, source.key))
                .toList();
    }
}
