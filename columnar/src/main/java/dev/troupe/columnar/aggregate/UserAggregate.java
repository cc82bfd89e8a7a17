package dev.troupe.columnar.aggregate;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.Primitive;
import dev.troupe.udf.UserFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Folds a group's rows into the buffer of a user's aggregate, or into NULL if it has none. The analyzer puts a scalar call
 * on top, which makes the result of that buffer.
 */
public final class UserAggregate implements AggregateFunction {
    /** The name by which the analyzer calls it, with a {@link UserCall} as its one argument. */
    public static final String NAME = "user aggregate";

    static final UserAggregate INSTANCE = new UserAggregate();

    private record Folding(UserFunction function, boolean merges) implements Reducer {
        @Override
        public Accumulator newAccumulator(State state, Reservation memory) {
            return new UserBuffers(function, merges, state, memory);
        }

        @Override
        public Reducer merging() {
            return new Folding(function, true);
        }
    }

    private UserAggregate() {}

    /** The arguments become one struct, which is never NULL, so that the user's code sees every row. */
    static AggregateCall bind(List<Expression> arguments, boolean distinct, Expression filter, CallContext context) {
        if (arguments.size() != 1 || !(arguments.getFirst() instanceof UserCall call)) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY, "Call a user's aggregate by its own name.", context.origin());
        }
        List<Expression> fields = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            fields.add(new Literal(Values.fromExternal("_" + fields.size(), Primitive.STRING), Primitive.STRING));
            fields.add(argument);
        }
        return new AggregateCall(
                NAME,
                List.of(FunctionLibrary.bind("named_struct", fields, context)),
                distinct,
                filter,
                call.type(),
                context.origin(),
                call.function());
    }

    @Override
    public List<Expression> coerce(Arguments arguments) {
        return arguments.values();
    }

    @Override
    public List<State> states(AggregateCall call) {
        return List.of(State.of(new Folding(Objects.requireNonNull(call.user()), false), call, call.type()));
    }
}
