package dev.troupe.optimizer.advise;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.config.JoinStrategy;
import dev.troupe.optimizer.cost.Wishes;
import dev.troupe.optimizer.implement.Layouts;
import dev.troupe.optimizer.implement.Search;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.Table;
import dev.troupe.storage.table.TableLayout;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries that have been explored once, and can be planned again and again under other layouts. */
public final class Workload {
    /** A column of a table in the catalog. */
    record Key(String table, int column) {}

    private record Explored(Memo memo, Group root) {}

    private final boolean dynamicFilters;
    private final List<Explored> queries = new ArrayList<>();
    private final Map<String, Table> tables = new TreeMap<>();
    private final Set<List<Key>> wanted = new LinkedHashSet<>();

    public Workload(boolean dynamicFilters) {
        this.dynamicFilters = dynamicFilters;
    }

    public void add(Memo memo, Group root) {
        queries.add(new Explored(memo, root));
        List<Scan> scans = new ArrayList<>();
        for (Group group : memo.groups()) {
            if (group.alternatives().getFirst().operator() instanceof Logical.Read(Scan scan, Expression _)
                    && scan.table().version().isPresent()) {
                scans.add(scan);
                tables.put(scan.table().name(), scan.table());
            }
        }
        for (Group group : memo.groups()) {
            group.alternatives().forEach(alternative -> addKeys(alternative, scans));
        }
    }

    /** The catalog's tables that the queries read, by name. */
    Map<String, Table> tables() {
        return tables;
    }

    /** The columns that some join or grouping would like its rows dealt by. Those that a join compares are listed together. */
    Set<List<Key>> wanted() {
        return wanted;
    }

    /** What the best plan of each query sends between nodes, if the tables named have these layouts. */
    List<Long> bytesMoved(Map<String, TableLayout> assumed) {
        return queries.stream()
                .map(query -> {
                    int nodes = query.memo().nodes();
                    Layouts layouts = new Layouts(
                            table -> table.version().isPresent()
                                    ? assumed.getOrDefault(table.name(), table.layout())
                                    : table.layout(),
                            query.memo().switches().usesReplicas());
                    Search search = new Search(
                            query.memo(), layouts, new Wishes(List.of(), JoinStrategy.AUTO, nodes), dynamicFilters);
                    return Math.round(search.best(query.root()).nodes().stream()
                            .mapToDouble(plan -> bytesSent(plan, nodes))
                            .sum());
                })
                .toList();
    }

    /** A row that is dealt out or gathered is already on the right node one time in {@code nodes}. */
    private static double bytesSent(Choice plan, int nodes) {
        if (!(plan.step() instanceof Step.Exchange) || plan.distribution() == Distribution.Simple.SPREAD) {
            return 0;
        }
        double copies = plan.distribution() == Distribution.Simple.REPLICATED ? nodes - 1.0 : (nodes - 1.0) / nodes;
        return copies * plan.rows() * plan.group().width();
    }

    private void addKeys(Alternative alternative, List<Scan> scans) {
        if (alternative.operator() instanceof Logical.Join join) {
            for (Operator.JoinKey key : join.keys()) {
                wanted.add(Stream.concat(
                                keysBehind(key.left(), alternative.inputs().get(0), scans),
                                keysBehind(key.right(), alternative.inputs().get(1), scans))
                        .toList());
            }
        } else if (alternative.operator() instanceof Logical.Whole(Operator.HashAggregate aggregate)) {
            aggregate
                    .keys()
                    .forEach(key -> wanted.add(
                            keysBehind(key, alternative.input(), scans).toList()));
        }
    }

    private static Stream<Key> keysBehind(Expression value, Group group, List<Scan> scans) {
        return scans.stream()
                .flatMap(scan -> IntStream.range(0, scan.output().size())
                        .filter(i -> !scan.output().get(i).type().isNested()
                                && group.equivalences().areEqual(scan.output().get(i), value))
                        .mapToObj(i ->
                                new Key(scan.table().name(), scan.ordinals().get(i))));
    }
}
