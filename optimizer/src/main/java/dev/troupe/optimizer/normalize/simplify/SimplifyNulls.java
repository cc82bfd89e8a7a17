package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.types.Primitive;

/**
 * Uses what is known to be NULL, or never to be.
 * <pre>
 * x + NULL      →  NULL
 * x &lt;=&gt; NULL    →  x IS NULL
 * id IS NULL    →  FALSE
 * x &lt;=&gt; id      →  x = id     in a condition
 * </pre>
 */
public final class SimplifyNulls implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        return switch (expression) {
            case IsNull(Expression value) when site.isNeverNull(value) -> Literal.FALSE;
            case Comparison(var operator, var left, var right)
            when operator == Comparison.Operator.NOT_DISTINCT -> {
                if (isNull(right)) {
                    yield new IsNull(left);
                }
                boolean sameAsEqual = site.isCondition()
                        ? site.isNeverNull(left) || site.isNeverNull(right)
                        : site.isNeverNull(left) && site.isNeverNull(right);
                yield sameAsEqual ? Comparison.equal(left, right) : expression;
            }
            case Comparison comparison
            when isNull(comparison.left()) || isNull(comparison.right()) -> Literal.nullOf(Primitive.BOOLEAN);
            case Call call
            when call.traits().strict() && call.arguments().stream().anyMatch(SimplifyNulls::isNull) ->
                Literal.nullOf(call.type());
            default -> expression;
        };
    }

    private static boolean isNull(Expression expression) {
        return expression instanceof Literal literal && literal.isNull();
    }
}
