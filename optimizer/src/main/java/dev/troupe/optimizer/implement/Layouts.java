package dev.troupe.optimizer.implement;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.OperatorExpressions;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.Table;
import dev.troupe.storage.table.TableLayout;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What the layouts of a query's tables have to offer to each group above them. */
public final class Layouts {
    /**
     * The buckets of one scan.
     *
     * @param keys those of the bucket columns that the query reads, in order
     */
    record Bucketing(Table table, TableLayout.Bucketed layout, List<Expression> keys) {
        /** Empty if the query does not read all bucket columns, and so has no use for the buckets. */
        Optional<Distribution.Hashed> distribution() {
            return keys.size() == layout.columns().size()
                    ? Optional.of(new Distribution.Hashed(keys, layout.count()))
                    : Optional.empty();
        }
    }

    private final Function<Table, TableLayout> layouts;
    private final boolean replicas;
    private final IdentityHashMap<Group, List<Bucketing>> bucketings = new IdentityHashMap<>();
    private final IdentityHashMap<Group, Boolean> replicated = new IdentityHashMap<>();

    /**
     * Makes a view of the tables for one search.
     *
     * @param layouts {@link Table#layout}, unless the question is what other layouts would do
     * @param replicas whether replicated tables count as being on every node
     */
    public Layouts(Function<Table, TableLayout> layouts, boolean replicas) {
        this.layouts = layouts;
        this.replicas = replicas;
    }

    /** Those of the scans below a group. The operators in between may well fail to keep them. */
    List<Bucketing> beneath(Group group) {
        List<Bucketing> known = bucketings.get(group);
        if (known == null) {
            Alternative first = group.alternatives().getFirst();
            known = new ArrayList<>();
            if (first.operator() instanceof Logical.Read read) {
                bucketing(read.scan()).ifPresent(known::add);
            }
            for (Group input : first.inputs()) {
                known.addAll(beneath(input));
            }
            bucketings.put(group, known);
        }
        return known;
    }

    Optional<Bucketing> bucketing(Scan scan) {
        if (!(layouts.apply(scan.table()) instanceof TableLayout.Bucketed layout)) {
            return Optional.empty();
        }
        List<Expression> keys = layout.columns().stream()
                .filter(scan.ordinals()::contains)
                .<Expression>map(column -> scan.output().get(scan.ordinals().indexOf(column)))
                .toList();
        return Optional.of(new Bucketing(scan.table(), layout, keys));
    }

    /** Whether every node can compute all of a group's rows by itself, and is sure to get the same. */
    boolean isReplicated(Group group) {
        Boolean known = replicated.get(group);
        if (known == null) {
            Alternative first = group.alternatives().getFirst();
            known = replicas && first.inputs().stream().allMatch(this::isReplicated) && isRepeatable(first.operator());
            replicated.put(group, known);
        }
        return known;
    }

    /** Not so an aggregation, whose sums of doubles depend on the order in which rows arrive. */
    private boolean isRepeatable(Logical operator) {
        return switch (operator) {
            case Logical.Read(Scan scan, Expression filter) ->
                layouts.apply(scan.table()) instanceof TableLayout.Replicated && filter.isDeterministic();
            case Logical.Join join ->
                areDeterministic(OperatorExpressions.ofJoin(join.kind(), join.keys(), join.residual()));
            case Logical.Whole(Operator whole) ->
                (whole instanceof Operator.Filter || whole instanceof Operator.Project)
                        && areDeterministic(OperatorExpressions.of(whole));
            default -> false;
        };
    }

    private static boolean areDeterministic(List<Expression> expressions) {
        return expressions.stream().allMatch(Expression::isDeterministic);
    }
}
