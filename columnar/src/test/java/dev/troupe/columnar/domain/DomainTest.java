package dev.troupe.columnar.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class DomainTest {
    private static final ColumnRef X = new ColumnRef(0, "x", Primitive.BIGINT);
    private static final int VALUES = 8;

    @Test
    void aPredicateOnOneColumnHasExactlyTheValuesThatPass() {
        Random random = new Random(3);
        for (int trial = 0; trial < 500; trial++) {
            Expression predicate = predicate(random, 3);
            Domain domain = Domains.of(predicate).get(X);
            for (long value = -1; value <= VALUES; value++) {
                assertThat(domain.overlaps(Range.point(value)))
                        .as("%s at %s", predicate, value)
                        .isEqualTo(passes(predicate, value));
            }
            assertThat(domain.nullAllowed()).isEqualTo(passes(predicate, null));
        }
    }

    @Test
    void aColumnThatOneAlternativeLeavesOpenIsUnbounded() {
        Expression other = new IsNull(new ColumnRef(1, "y", Primitive.BIGINT));
        assertThat(Domains.of(Or.of(List.of(new IsNull(X), other)))).isEmpty();
    }

    private static boolean passes(Expression predicate, Long value) {
        return Evaluator.fold(predicate.substitute(Map.of(X, new Literal(value, X.type()))))
                .equals(Literal.TRUE);
    }

    private static Expression predicate(Random random, int depth) {
        Supplier<Literal> constant =
                () -> new Literal(random.nextInt(10) == 0 ? null : (Object) random.nextLong(VALUES), X.type());
        Comparison.Operator[] operators = Comparison.Operator.values();
        return switch (random.nextInt(depth == 0 ? 4 : 8)) {
            case 0 -> new Comparison(operators[random.nextInt(operators.length)], X, constant.get());
            case 1 -> new Comparison(operators[random.nextInt(operators.length)], constant.get(), X);
            case 2 -> new InList(X, List.of(constant.get(), constant.get()));
            case 3 -> random.nextBoolean() ? new IsNull(X) : new Not(new IsNull(X));
            case 4, 5 -> And.of(List.of(predicate(random, depth - 1), predicate(random, depth - 1)));
            default -> Or.of(List.of(predicate(random, depth - 1), predicate(random, depth - 1)));
        };
    }
}
