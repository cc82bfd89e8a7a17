package dev.troupe.execution.operator;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Domains;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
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

/** A scan's predicate and dynamic filters, put to use twice: for storage to skip row groups, and then on each row. */
public final class TableScan {
    private final Operator.TableScan scan;
    private final List<Target> targets = new ArrayList<>();

    private record Target(DynamicFilter filter, int column) {}

    /** Takes the filters that have been published by now. */
    public TableScan(Operator.TableScan scan, FilterBoard filters) {
        this.scan = scan;
        for (Operator.FilterTarget target : scan.dynamicFilters()) {
            filters.find(target.filterId())
                    .ifPresent(filter ->
                            targets.add(new Target(filter, scan.columns().indexOf(target.column()))));
        }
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
            List<Sieve> optional = targets.stream()
                    .map(target -> Sieve.of(target.filter(), target.column()))
                    .toList();
            return Transform.of(new AdaptiveSieve(required, optional)::apply);
        });
    }
}
