package dev.troupe.optimizer.normalize.share;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Or;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import java.util.List;
import java.util.function.Predicate;

/**
 * The rows that pass any of several filters.
 *
 * @param common the conjuncts that all of them have
 * @param own the other conjuncts of each
 */
record AnyOf(List<Expression> common, List<List<Expression>> own) {

    static AnyOf of(List<List<Expression>> filters) {
        List<Expression> common = filters.getFirst().stream()
                .filter(conjunct -> filters.stream().allMatch(filter -> filter.contains(conjunct)))
                .toList();
        return new AnyOf(
                common,
                filters.stream()
                        .map(filter -> filter.stream()
                                .filter(conjunct -> !common.contains(conjunct))
                                .toList())
                        .toList());
    }

    /** True of exactly those rows. */
    List<Expression> conjuncts() {
        return Expressions.concat(common, either(_ -> true));
    }

    /** What follows for each single column, and so can go wherever that column comes from. */
    List<Expression> byColumn() {
        return own.getFirst().stream()
                .map(Expression::columns)
                .filter(columns -> columns.size() == 1)
                .distinct()
                .flatMap(column -> either(conjunct -> conjunct.columns().equals(column)).stream())
                .toList();
    }

    private List<Expression> either(Predicate<Expression> chosen) {
        List<Expression> terms = own.stream()
                .map(filter -> And.of(filter.stream().filter(chosen).toList()))
                .distinct()
                .toList();
        return terms.contains(Literal.TRUE) ? List.of() : And.conjuncts(Or.of(terms));
    }
}
