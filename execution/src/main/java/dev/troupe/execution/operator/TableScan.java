package dev.troupe.execution.operator;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Domains;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.TaskMetrics;
import dev.troupe.execution.filter.DynamicFilter;
import dev.troupe.execution.filter.FilterBoard;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.pipeline.Transform;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.storage.table.ScanRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** A scan's predicate and dynamic filters, put to use twice: for storage to skip row groups, and then on each row. */
public final class TableScan {
    private final Operator.TableScan scan;
    private final List<Target> targets = new ArrayList<>();

    private final LongAdder scanned = new LongAdder();

    private record Target(int id, DynamicFilter filter, int column, LongAdder tested, LongAdder removed) {
        Sieve newSieve() {
            Sieve sieve = Sieve.of(filter, column);
            return batch -> {
                Batch rest = sieve.apply(batch);
                tested.add(batch.size());
                removed.add(batch.size() - rest.size());
                return rest;
            };
        }
    }

    /** Takes the filters that have been published by now. */
    public TableScan(Operator.TableScan scan, FilterBoard filters) {
        this.scan = scan;
        for (Operator.FilterTarget target : scan.dynamicFilters()) {
            filters.find(target.filterId())
                    .ifPresent(filter -> targets.add(new Target(
                            target.filterId(),
                            filter,
                            scan.columns().indexOf(target.column()),
                            new LongAdder(),
                            new LongAdder())));
        }
    }

    /** How many rows storage has returned. Without a predicate or a filter it is not counted, and this is 0. */
    public long scanned() {
        return scanned.sum();
    }

    /** What the dynamic filters have done, for the scan with this node id. */
    public List<TaskMetrics.FilterUse> filterUses(int node) {
        return targets.stream()
                .map(target -> new TaskMetrics.FilterUse(
                        target.id(),
                        node,
                        target.filter().kind(),
                        target.filter().bytes(),
                        target.tested().sum(),
                        target.removed().sum()))
                .toList();
    }

    public ScanRequest request(int batchRows) {
        Map<Integer, Domain> domains = new HashMap<>();
        Domains.of(scan.filter())
                .forEach((column, domain) -> domains.put(scan.columns().indexOf(column), domain));
        targets.forEach(target -> domains.merge(target.column(), target.filter().domain(), Domain::intersect));
        return new ScanRequest(scan.fields(), domains, batchRows);
    }

    /**
     * A route that leads the rows that pass into {@code route}. The predicate stays whole and keeps its own terms behind
     * their guards. A dynamic filter cannot fail, so it may come before or after.
     */
    public Route before(Route route) {
        List<Expression> predicates = scan.filter().equals(Literal.TRUE) ? List.of() : List.of(scan.filter());
        if (predicates.isEmpty() && targets.isEmpty()) {
            return route;
        }
        return route.after(() -> {
            List<Sieve> required = predicates.stream()
                    .map(predicate -> Sieve.of(predicate, scan.columns()))
                    .toList();
            List<Sieve> optional = targets.stream().map(Target::newSieve).toList();
            Sieve all = new AdaptiveSieve(required, optional);
            return Transform.of(batch -> {
                scanned.add(batch.size());
                return all.apply(batch);
            });
        });
    }
}
