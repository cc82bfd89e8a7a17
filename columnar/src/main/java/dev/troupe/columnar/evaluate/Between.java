package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Comparisons;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.types.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Comparisons of one value of the long lane with constants, as the single test {@code low <= value <= high}. */
record Between(Expression value, long low, long high) {
    /** The bounds that a comparison, or a conjunction of comparisons, amounts to; null if it is anything else. */
    static @Nullable Between of(Expression predicate) {
        if (predicate instanceof And and) {
            Between all = of(and.terms().getFirst());
            for (Expression term : and.terms()) {
                Between next = of(term);
                all = all == null || next == null || !next.value.equals(all.value)
                        ? null
                        : new Between(all.value, Math.max(all.low, next.low), Math.min(all.high, next.high));
            }
            return all;
        }
        if (!(predicate instanceof Comparison written)
                || Lane.mayBeWide(written.left().type())) {
            return null;
        }
        Comparison comparison = written.left() instanceof Literal ? written.flipped() : written;
        return switch (comparison.right()) {
            case Literal(Long constant, DataType _) -> of(comparison, constant);
            case Literal(BigDecimal constant, DataType _) ->
                of(comparison, constant.unscaledValue().longValue());
            default -> null;
        };
    }

    /** The conjuncts, with each that bounds the same value as an earlier one moved into a conjunction with it. */
    static List<Expression> pairUp(List<Expression> conjuncts) {
        List<Expression> result = new ArrayList<>();
        Map<Expression, Integer> places = new HashMap<>();
        for (Expression conjunct : conjuncts) {
            Between bounds = conjunct.isDeterministic() ? of(conjunct) : null;
            Integer place = bounds == null ? null : places.putIfAbsent(bounds.value, result.size());
            if (place == null) {
                result.add(conjunct);
            } else {
                result.set(place, And.of(List.of(result.get(place), conjunct)));
            }
        }
        return result;
    }

    Node compile(Compiler compiler) {
        return new KernelNode(Comparisons.between(low, high), List.of(value), true, compiler);
    }

    private static @Nullable Between of(Comparison comparison, long constant) {
        Expression value = comparison.left();
        return switch (comparison.operator()) {
            case EQUAL -> new Between(value, constant, constant);
            case LESS_OR_EQUAL -> new Between(value, Long.MIN_VALUE, constant);
            case GREATER_OR_EQUAL -> new Between(value, constant, Long.MAX_VALUE);
            case LESS -> constant == Long.MIN_VALUE ? null : new Between(value, Long.MIN_VALUE, constant - 1);
            case GREATER -> constant == Long.MAX_VALUE ? null : new Between(value, constant + 1, Long.MAX_VALUE);
            case NOT_EQUAL, NOT_DISTINCT -> null;
        };
    }
}
