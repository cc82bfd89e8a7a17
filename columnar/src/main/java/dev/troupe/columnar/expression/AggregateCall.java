package dev.troupe.columnar.expression;

import dev.troupe.Origin;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An aggregate function of the library over the rows of a group. {@code count} with no arguments counts rows.
 *
 * @param filter which rows take part; the arguments are not evaluated for others
 */
public record AggregateCall(
        String function,
        List<Expression> arguments,
        boolean distinct,
        Expression filter,
        DataType type,
        Origin origin) {
    /** The arguments, then the filter. */
    public List<Expression> expressions() {
        return Stream.concat(arguments.stream(), Stream.of(filter)).toList();
    }

    public AggregateCall mapExpressions(UnaryOperator<Expression> rewrite) {
        return new AggregateCall(
                function, arguments.stream().map(rewrite).toList(), distinct, rewrite.apply(filter), type, origin);
    }
}
