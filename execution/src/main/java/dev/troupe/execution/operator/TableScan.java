package dev.troupe.execution.operator;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Domains;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.execution.filter.DynamicFilter;
import dev.troupe.execution.filter.FilterBoard;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.pipeline.Transform;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.storage.table.ScanRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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

    /** A route that leads the rows that pass into {@code route}. */
    public Route before(Route route) {
        List<Expression> predicates = independentParts(scan.filter());
        if (predicates.isEmpty() && targets.isEmpty()) {
            return route;
        }
        return route.after(() -> Transform.of(new AdaptiveSieve(
                predicates.stream()
                        .map(predicate -> Sieve.of(predicate, scan.columns()))
                        .toList(),
                targets.stream()
                        .map(target -> Sieve.of(target.filter(), target.column()))
                        .toList())::apply));
    }

    /**
     * Splits a predicate into parts that may run in any order: one for the terms on each set of columns, since reading
     * a column is most of a term's cost. A term that can fail stays in one part with all that come before it.
     */
    private static List<Expression> independentParts(Expression predicate) {
        List<Expression> terms = And.conjuncts(predicate);
        int ordered = terms.size();
        while (ordered > 0
                && !terms.get(ordered - 1).canFail()
                && terms.get(ordered - 1).isDeterministic()) {
            ordered--;
        }
        List<Expression> parts = new ArrayList<>();
        if (ordered > 0) {
            parts.add(And.of(terms.subList(0, ordered)));
        }
        terms.stream()
                .skip(ordered)
                .collect(Collectors.groupingBy(Expression::columns, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(group -> parts.add(And.of(group)));
        return parts;
    }
}
