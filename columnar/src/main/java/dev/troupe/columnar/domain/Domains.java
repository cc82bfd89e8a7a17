package dev.troupe.columnar.domain;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.expression.Tentative;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads domains out of predicates. */
public final class Domains {
    private Domains() {}

    /** For some columns, a domain that holds the column's value in every row for which {@code predicate} is true. */
    public static Map<ColumnRef, Domain> of(Expression predicate) {
        return switch (predicate) {
            case And(List<Expression> terms) -> ofAll(terms);
            case Or(List<Expression> terms) -> ofAny(terms);
            case Tentative(Expression inner) -> of(inner);
            case ColumnRef flag -> of(Comparison.equal(flag, Literal.TRUE));
            case Not(ColumnRef flag) -> of(Comparison.equal(flag, Literal.FALSE));
            case IsNull(ColumnRef column) -> Map.of(column, Domain.ONLY_NULL);
            case Not(IsNull(ColumnRef column)) -> Map.of(column, Domain.NOT_NULL);
            case InList(ColumnRef column, List<Literal> items) -> Map.of(column, points(items));
            case Comparison(Comparison.Operator operator, ColumnRef column, Literal constant) ->
                Map.of(column, compared(operator, constant.value()));
            case Comparison comparison
            when comparison.left() instanceof Literal && comparison.right() instanceof ColumnRef ->
                of(comparison.flipped());
            default -> Map.of();
        };
    }

    private static Map<ColumnRef, Domain> ofAll(List<Expression> terms) {
        Map<ColumnRef, Domain> domains = new LinkedHashMap<>();
        terms.forEach(term -> of(term).forEach((column, domain) -> domains.merge(column, domain, Domain::intersect)));
        return domains;
    }

    private static Map<ColumnRef, Domain> ofAny(List<Expression> terms) {
        Map<ColumnRef, List<Domain>> choices = new LinkedHashMap<>();
        terms.forEach(term -> of(term).forEach((column, domain) ->
                choices.computeIfAbsent(column, _ -> new ArrayList<>()).add(domain)));
        Map<ColumnRef, Domain> domains = new LinkedHashMap<>();
        choices.forEach((column, each) -> {
            if (each.size() == terms.size()) {
                List<Range> ranges = each.stream()
                        .flatMap(domain -> domain.ranges().stream())
                        .toList();
                domains.put(column, Domain.of(ranges, each.stream().anyMatch(Domain::nullAllowed)));
            }
        });
        return domains;
    }

    private static Domain points(List<Literal> items) {
        return Domain.of(
                items.stream()
                        .flatMap(item -> Stream.ofNullable(item.value()))
                        .map(Range::point)
                        .toList(),
                false);
    }

    private static Domain compared(Comparison.Operator operator, @Nullable Object value) {
        if (value == null) {
            return operator == Comparison.Operator.NOT_DISTINCT ? Domain.ONLY_NULL : Domain.NONE;
        }
        Range below = new Range(null, false, value, operator == Comparison.Operator.LESS_OR_EQUAL);
        Range above = new Range(value, operator == Comparison.Operator.GREATER_OR_EQUAL, null, false);
        List<Range> ranges = switch (operator) {
            case EQUAL, NOT_DISTINCT -> List.of(Range.point(value));
            case NOT_EQUAL -> List.of(below, above);
            case LESS, LESS_OR_EQUAL -> List.of(below);
            case GREATER, GREATER_OR_EQUAL -> List.of(above);
        };
        return new Domain(ranges, false);
    }
}
