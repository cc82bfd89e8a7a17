package dev.troupe.optimizer.advise;

import dev.troupe.storage.table.Table;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.types.StructType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses a layout for each table of a workload by asking the optimizer what it would do. From the present layouts, it
 * takes the change that saves most until none saves any. A change lays out one table anew, or all those that a join
 * compares, since either alone may gain nothing.
 */
public final class DistributionAdvisor {
    /** A table up to this size may be replicated. Each node reads and caches all of it, which the bytes moved do not show. */
    private static final long MOST_REPLICATED_ROWS = 10_000;

    /** Rewriting a table must save at least this share of what the workload moves now. */
    private static final double WORTH_A_REWRITE = 0.01;

    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

    private final Workload workload;
    private final Map<String, TableLayout> present = new TreeMap<>();
    private final Map<Workload.Key, Optional<String>> skews = new HashMap<>();
    private final Map<Map<String, TableLayout>, List<Long>> costed = new HashMap<>();

    private DistributionAdvisor(Workload workload) {
        this.workload = workload;
        workload.tables().forEach((name, table) -> present.put(name, unsorted(table.layout())));
    }

    /** For each table the best layout, and then the others that were considered. */
    public static List<Advice> advise(Workload workload) {
        DistributionAdvisor advisor = new DistributionAdvisor(workload);
        Map<String, TableLayout> best = advisor.descend();
        return best.keySet().stream()
                .flatMap(table -> advisor.verdicts(table, best))
                .toList();
    }

    private Map<String, TableLayout> descend() {
        Set<Map<String, TableLayout>> changes = changes();
        Map<String, TableLayout> best = present;
        for (boolean improved = true; improved; ) {
            Map<String, TableLayout> from = best;
            improved = false;
            for (Map<String, TableLayout> change : changes) {
                Map<String, TableLayout> next = with(from, change);
                if (score(next) < score(best)) {
                    best = next;
                    improved = true;
                }
            }
        }
        return best;
    }

    private Set<Map<String, TableLayout>> changes() {
        Set<Integer> counts = new LinkedHashSet<>(List.of(TableLayout.Bucketed.DEFAULT_COUNT));
        Set<Map<String, TableLayout>> changes = new LinkedHashSet<>();
        present.forEach((table, layout) -> {
            changes.add(Map.of(table, layout));
            if (layout instanceof TableLayout.Bucketed bucketed) {
                counts.add(bucketed.count());
            }
        });
        for (int count : counts) {
            for (List<Workload.Key> keys : workload.wanted()) {
                Map<String, TableLayout> together = new HashMap<>();
                for (Workload.Key key : keys) {
                    if (skew(key).isEmpty()) {
                        changes.add(Map.of(key.table(), hashed(key, count)));
                        together.put(key.table(), hashed(key, count));
                    }
                }
                changes.add(together);
            }
        }
        present.keySet().stream()
                .filter(this::mayReplicate)
                .forEach(table -> changes.add(Map.of(table, TableLayout.REPLICATED)));
        return changes;
    }

    private double score(Map<String, TableLayout> layouts) {
        long rewrites = layouts.keySet().stream()
                .filter(table -> !Objects.equals(layouts.get(table), present.get(table)))
                .count();
        return total(layouts) + (double) rewrites * (1 + WORTH_A_REWRITE * total(present));
    }

    private long total(Map<String, TableLayout> layouts) {
        return bytes(layouts).stream().mapToLong(Long::longValue).sum();
    }

    private List<Long> bytes(Map<String, TableLayout> layouts) {
        return costed.computeIfAbsent(layouts, workload::bytesMoved);
    }

    private Stream<Advice> verdicts(String table, Map<String, TableLayout> best) {
        Set<TableLayout> layouts = new LinkedHashSet<>(List.of(layoutOf(table, best), layoutOf(table, present)));
        for (List<Workload.Key> keys : workload.wanted()) {
            keys.stream()
                    .filter(key -> key.table().equals(table))
                    .forEach(key -> layouts.add(hashed(key, TableLayout.Bucketed.DEFAULT_COUNT)));
        }
        if (mayReplicate(table)) {
            layouts.add(TableLayout.REPLICATED);
        }
        return layouts.stream()
                .map(layout -> verdict(table, layout, best))
                .sorted(Comparator.comparing(Advice::verdict).thenComparingLong(Advice::bytesMoved));
    }

    private Advice verdict(String table, TableLayout layout, Map<String, TableLayout> best) {
        Map<String, TableLayout> assumed = with(best, Map.of(table, layout));
        boolean isPresent = layout.equals(present.get(table));
        Optional<String> skew = layout instanceof TableLayout.Bucketed(List<Integer> columns, int _, List<Integer> _)
                        && columns.size() == 1
                ? skew(new Workload.Key(table, columns.getFirst()))
                : Optional.empty();
        Advice.Verdict verdict = assumed.equals(best)
                ? isPresent ? Advice.Verdict.KEEP : Advice.Verdict.CHANGE
                : skew.isPresent() ? Advice.Verdict.REJECTED : Advice.Verdict.ALTERNATIVE;
        String reason = skew.orElseGet(() -> assumed.equals(best)
                ? isPresent ? "no change is worth it" : "moves least"
                : total(assumed) > total(best)
                        ? "moves more"
                        : isPresent ? "moves as much" : "saves too little for a rewrite");
        String sql = sql(layout, table(table).schema());
        String statement = verdict == Advice.Verdict.CHANGE
                ? "ALTER TABLE "
                        + Arrays.stream(table.split("\\.", -1))
                                .map(DistributionAdvisor::quoted)
                                .collect(Collectors.joining("."))
                        + " " + sql
                : null;
        return new Advice(
                table,
                sql,
                verdict,
                bytes(assumed),
                total(present) - total(assumed),
                statement,
                isPresent ? reason + " (the present layout)" : reason);
    }

    private static String sql(TableLayout layout, StructType schema) {
        return switch (layout) {
            case TableLayout.Unbucketed _ -> "NOT CLUSTERED";
            case TableLayout.Replicated _ -> "DISTRIBUTE BY REPLICATION";
            case TableLayout.Bucketed(List<Integer> columns, int count, List<Integer> _) ->
                columns.stream()
                                .map(column -> quoted(schema.field(column).name()))
                                .collect(Collectors.joining(", ", "DISTRIBUTE BY HASH(", ")"))
                        + (count == TableLayout.Bucketed.DEFAULT_COUNT ? "" : " INTO " + count + " BUCKETS");
        };
    }

    private static String quoted(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
    }

    private Optional<String> skew(Workload.Key key) {
        return skews.computeIfAbsent(key, _ -> Skew.of(table(key.table()), key.column()));
    }

    private boolean mayReplicate(String table) {
        return table(table).rowCount() <= MOST_REPLICATED_ROWS;
    }

    private Table table(String name) {
        return Objects.requireNonNull(workload.tables().get(name));
    }

    private static TableLayout layoutOf(String table, Map<String, TableLayout> layouts) {
        return Objects.requireNonNull(layouts.get(table));
    }

    private static TableLayout hashed(Workload.Key key, int count) {
        return new TableLayout.Bucketed(List.of(key.column()), count, List.of());
    }

    /** The order within files has no bearing on what moves. */
    private static TableLayout unsorted(TableLayout layout) {
        return layout instanceof TableLayout.Bucketed bucketed
                ? new TableLayout.Bucketed(bucketed.columns(), bucketed.count(), List.of())
                : layout;
    }

    private static Map<String, TableLayout> with(Map<String, TableLayout> layouts, Map<String, TableLayout> change) {
        Map<String, TableLayout> changed = new TreeMap<>(layouts);
        changed.putAll(change);
        return changed;
    }
}
