package dev.troupe.columnar.expression;

import dev.troupe.Origin;
import dev.troupe.types.DataType;
import dev.troupe.udf.UserFunction;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function of the library over the rows of a group. {@code count} with no arguments counts rows.
 *
 * @param filter which rows take part; the arguments are not evaluated for others
 * @param user the code of a user's own aggregate, and otherwise null
 */
public record AggregateCall(
        String function,
        List<Expression> arguments,
        boolean distinct,
        Expression filter,
        DataType type,
        Origin origin,
        @Nullable UserFunction user) {
    /** A call of a built-in function. */
    public AggregateCall(
            String function,
            List<Expression> arguments,
            boolean distinct,
            Expression filter,
            DataType type,
            Origin origin) {
        this(function, arguments, distinct, filter, type, origin, null);
    }

    /** The same function of other values. */
    public AggregateCall over(List<Expression> values, boolean onlyDistinct, Expression condition) {
        return new AggregateCall(function, values, onlyDistinct, condition, type, origin, user);
    }
    /** The arguments, then the filter. */
    public List<Expression> expressions() {
        return Stream.concat(arguments.stream(), Stream.of(filter)).toList();
    }

    public AggregateCall mapExpressions(UnaryOperator<Expression> rewrite) {
        return over(arguments.stream().map(rewrite).toList(), distinct, rewrite.apply(filter));
    }
}
