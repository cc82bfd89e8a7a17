package dev.troupe.optimizer.materialized;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Domains;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.types.DataType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What follows from some conjuncts being true of a row. */
final class Premises {
    private final Map<ColumnRef, ColumnRef> representatives = new HashMap<>();
    private final Set<Expression> conjuncts = new HashSet<>();
    private final Map<ColumnRef, Domain> domains;

    Premises(List<Expression> given) {
        for (Expression conjunct : given) {
            // Equal floating-point numbers can still be told apart by the sign of zero.
            if (conjunct instanceof Comparison(Comparison.Operator operator, ColumnRef left, ColumnRef right)
                    && operator == Comparison.Operator.EQUAL
                    && left.type().equals(right.type())
                    && !left.type().contains(DataType::isFloatingPoint)) {
                ColumnRef kept = representatives.computeIfAbsent(left, _ -> left);
                ColumnRef replaced = representatives.computeIfAbsent(right, _ -> right);
                representatives.replaceAll(
                        (_, representative) -> representative.equals(replaced) ? kept : representative);
            }
        }
        given.forEach(conjunct -> conjuncts.add(canonical(conjunct)));
        domains = Domains.of(And.of(conjuncts));
    }

    /** One spelling for the expressions that differ only in columns known to be equal. */
    Expression canonical(Expression expression) {
        return expression.substitute(representatives);
    }

    /** Whether the predicate is surely true. */
    boolean imply(Expression predicate) {
        Expression wanted = canonical(predicate);
        return conjuncts.contains(wanted)
                || switch (wanted) {
                    case And(List<Expression> terms) -> terms.stream().allMatch(this::imply);
                    case Or(List<Expression> terms) -> terms.stream().anyMatch(this::imply);
                    case Comparison(var _, ColumnRef column, Literal _) -> confine(column, wanted);
                    case InList(ColumnRef column, var _) -> confine(column, wanted);
                    case Not(IsNull(ColumnRef column)) -> confine(column, wanted);
                    case Comparison comparison -> conjuncts.contains(comparison.flipped());
                    default -> false;
                };
    }

    /** {@code predicate} must be true for every value in its domain. */
    private boolean confine(ColumnRef column, Expression predicate) {
        Domain known = domains.getOrDefault(column, Domain.ALL);
        Domain allowed = Domains.of(predicate).get(column);
        return allowed != null && known.intersect(allowed).equals(known);
    }
}
