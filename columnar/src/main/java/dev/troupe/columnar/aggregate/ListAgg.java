package dev.troupe.columnar.aggregate;

import static dev.troupe.types.Primitive.BINARY;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.stream.Stream;

/** {@code listagg(x, delimiter) WITHIN GROUP (ORDER BY …)}. Its bound arguments are the text, the delimiter and the keys. */
final class ListAgg implements AggregateFunction {
    @Override
    public boolean takesOrder() {
        return true;
    }

    @Override
    public List<Expression> coerce(Arguments arguments) {
        DataType type = arguments.only().type() == BINARY ? BINARY : STRING;
        Object delimiter =
                arguments.values().size() > 1 ? arguments.constant(1, type).value() : null;
        if (delimiter != null && (arguments.values().get(1).type() == BINARY) != (type == BINARY)) {
            throw arguments.invalid("The values and the delimiter must both be text, or both binary.");
        }
        if (arguments.distinct()
                && !arguments.order().isEmpty()
                && (arguments.order().size() > 1 || !isKeyedByItself(arguments.only(), arguments.orderedValue()))) {
            throw arguments.invalid("With DISTINCT, the values can only be ordered by themselves.");
        }
        return Stream.concat(
                        Stream.of(
                                arguments.only(type), new Literal(delimiter == null ? Bytes.of("") : delimiter, type)),
                        arguments.order().stream())
                .toList();
    }

    @Override
    public List<State> states(AggregateCall call) {
        Expression text = call.arguments().getFirst();
        List<Expression> keys = call.arguments().subList(2, call.arguments().size());
        return List.of(
                keys.isEmpty()
                        ? Gathering.LIST.of(text, call.filter(), call.origin())
                        : Gathering.SORTED.of(
                                AggregateFunction.scalar(
                                        "tuple",
                                        call,
                                        Stream.concat(keys.stream(), Stream.of(text))
                                                .toList()),
                                call.filter(),
                                call.origin()));
    }

    @Override
    public Expression result(AggregateCall call, List<? extends Expression> states) {
        return AggregateFunction.finishing(
                "joined_texts",
                call,
                List.of(states.getFirst(), call.arguments().get(1)));
    }

    private static boolean isKeyedByItself(Expression value, Expression key) {
        return value.equals(key) || (value instanceof Cast cast && cast.value().equals(key));
    }
}
