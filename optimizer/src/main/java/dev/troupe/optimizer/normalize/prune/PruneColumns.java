package dev.troupe.optimizer.normalize.prune;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Pass;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.MapPartitions;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.optimizer.plan.Window;
import dev.troupe.optimizer.plan.WindowCall;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Removes the columns that nobody reads, with whatever computes only them: assignments, aggregates, and joins that
 * add columns to each left row without repeating it. Projections that are left with nothing to compute go too.
 * <pre>Project([a], Filter(b &gt; 0, Scan[a, b, c]))  →  Filter(b &gt; 0, Scan[a, b])</pre>
 */
public final class PruneColumns implements Pass {
    @Override
    public Plan apply(Plan root, Context context) {
        Walk walk = new Walk(context.properties());
        Plan pruned = walk.prune(root, ColumnSet.of(context.output()));
        return walk.sharedPositions.isEmpty() ? pruned : walk.narrowReads(pruned);
    }

    /** A column that nobody reads must not fail the query. */
    @Override
    public boolean isOptional() {
        return false;
    }

    private static final class Walk {
        private final PlanProperties properties;

        /** For each share that is read, the positions that any of its readers needs. */
        private final Map<Integer, BitSet> sharedPositions = new HashMap<>();

        Walk(PlanProperties properties) {
            this.properties = properties;
        }

        Plan prune(Plan plan, ColumnSet needed) {
            Plan pruned = switch (plan) {
                case Scan scan -> {
                    BitSet kept = positions(scan.output(), needed);
                    yield new Scan(scan.table(), select(scan.output(), kept), select(scan.ordinals(), kept));
                }
                case Rows rows -> {
                    BitSet kept = positions(rows.output(), needed);
                    yield new Rows(select(rows.output(), kept), selectInEach(rows.rows(), kept));
                }
                case Filter _, Explode _, Sort _, TopN _, Limit _ -> pruneInputs(plan, needed);
                case MapPartitions _ -> pruneInputs(plan, ColumnSet.EMPTY);
                case Project project -> project(project, needed);
                case Expand expand -> {
                    BitSet kept = positions(expand.output(), needed);
                    yield pruneInputs(
                            new Expand(
                                    expand.input(),
                                    select(expand.output(), kept),
                                    selectInEach(expand.projections(), kept)),
                            ColumnSet.EMPTY);
                }
                case Aggregate aggregate -> aggregate(aggregate, needed);
                case Window window -> {
                    List<WindowCall> kept = select(window.calls(), positions(window.results(), needed));
                    yield kept.isEmpty() ? prune(window.input(), needed) : pruneInputs(window.withCalls(kept), needed);
                }
                case Join join ->
                    isUnused(join, join.kind(), join.condition(), needed)
                            ? prune(join.left(), needed)
                            : pruneInputs(join, needed);
                case DependentJoin join -> dependentJoin(join, needed);
                case Union union -> union(union, needed);
                case Share share -> share(share, needed);
                case SharedRead read -> {
                    sharedPositions
                            .computeIfAbsent(read.id(), _ -> new BitSet())
                            .or(positions(read.output(), needed));
                    yield read;
                }
            };
            return Plans.reuse(plan, pruned);
        }

        /** Prunes the inputs to what the operator reads and what it passes on. */
        private Plan pruneInputs(Plan plan, ColumnSet passedOn) {
            ColumnSet needed = passedOn.union(ColumnSet.of(Plans.expressions(plan)));
            List<Plan> inputs = new ArrayList<>();
            for (Plan input : plan.inputs()) {
                inputs.add(prune(input, needed));
            }
            return plan.withInputs(List.copyOf(inputs));
        }

        private Plan project(Project project, ColumnSet needed) {
            List<Assignment> kept = project.assignments().stream()
                    .filter(each -> needed.contains(each.column()))
                    .toList();
            return kept.stream().allMatch(Assignment::isIdentity)
                    ? prune(project.input(), needed)
                    : pruneInputs(new Project(project.input(), kept), ColumnSet.EMPTY);
        }

        private Plan aggregate(Aggregate aggregate, ColumnSet needed) {
            List<Aggregation> kept = aggregate.aggregations().stream()
                    .filter(each -> needed.contains(each.column()))
                    .toList();
            return kept.isEmpty() && aggregate.keys().isEmpty()
                    ? new Rows(List.of(), List.of(List.of()))
                    : pruneInputs(new Aggregate(aggregate.input(), aggregate.keys(), kept), ColumnSet.EMPTY);
        }

        private Plan dependentJoin(DependentJoin join, ColumnSet needed) {
            if (isUnused(join, join.kind(), join.condition(), needed)) {
                return prune(join.left(), needed);
            }
            ColumnSet read = needed.union(ColumnSet.of(Plans.expressions(join)));
            Plan right = prune(join.right(), read);
            return join.withInputs(List.of(prune(join.left(), read.union(properties.free(right))), right));
        }

        /** A scalar subquery whose value nobody reads is not run, so its check for a second row goes with it. */
        private boolean isUnused(Plan join, JoinKind kind, Expression condition, ColumnSet needed) {
            if (kind instanceof JoinKind.Mark mark) {
                return !needed.contains(mark.column());
            }
            Plan right = join.inputs().getLast();
            return kind.keepsEveryLeftRow()
                    && !needed.intersects(properties.output(right))
                    && (kind instanceof JoinKind.Single || properties.matchesAtMostOne(right, condition));
        }

        private Plan union(Union union, ColumnSet needed) {
            BitSet kept = positions(union.output(), needed);
            List<List<ColumnRef>> sources = selectInEach(union.sources(), kept);
            List<Plan> branches = new ArrayList<>();
            for (int i = 0; i < sources.size(); i++) {
                branches.add(prune(union.branches().get(i), ColumnSet.of(sources.get(i))));
            }
            return new Union(List.copyOf(branches), select(union.output(), kept), sources);
        }

        private Plan share(Share share, ColumnSet needed) {
            Plan body = prune(share.body(), needed);
            BitSet kept = sharedPositions.get(share.id());
            if (kept == null) {
                return body;
            }
            List<ColumnRef> columns = select(share.columns(), kept);
            return new Share(share.id(), prune(share.producer(), ColumnSet.of(columns)), columns, body);
        }

        /** A second walk, because the columns of a read depend on all other reads of its share. */
        Plan narrowReads(Plan plan) {
            return plan instanceof SharedRead read
                    ? Plans.reuse(
                            read,
                            new SharedRead(
                                    read.id(),
                                    select(read.output(), Objects.requireNonNull(sharedPositions.get(read.id())))))
                    : plan.mapInputs(this::narrowReads);
        }

        private static BitSet positions(List<ColumnRef> columns, ColumnSet needed) {
            BitSet positions = new BitSet();
            for (int i = 0; i < columns.size(); i++) {
                positions.set(i, needed.contains(columns.get(i)));
            }
            return positions;
        }

        private static <T> List<T> select(List<T> items, BitSet positions) {
            return positions.cardinality() == items.size()
                    ? items
                    : positions.stream().mapToObj(items::get).toList();
        }

        private static <T> List<List<T>> selectInEach(List<List<T>> rows, BitSet positions) {
            return rows.stream().map(row -> select(row, positions)).toList();
        }
    }
}
