package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.types.DataType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;

/** An aggregate function: a signature, a few {@link State}s for each group, and an expression over them. */
interface AggregateFunction {
    /** A scalar call that is part of computing {@code call}. It must not depend on the session. */
    static Expression scalar(String function, AggregateCall call, List<Expression> arguments) {
        return FunctionLibrary.bind(function, arguments, new CallContext(call.origin(), ZoneOffset.UTC, Instant.EPOCH));
    }

    /** A call of an internal function that makes the result of {@code call} from its states. */
    static Expression finishing(String function, AggregateCall call, List<Expression> arguments) {
        return new Call(function, arguments, call.type(), new Call.Traits(true, true, false, true), call.origin());
    }

    /** The bound arguments. Those that are literals stay so, whatever the optimizer does with the others. */
    List<Expression> coerce(Arguments arguments);

    default DataType resultType(List<Expression> arguments) {
        return arguments.getFirst().type();
    }

    List<State> states(AggregateCall call);

    default Expression result(AggregateCall call, List<? extends Expression> states) {
        return states.getFirst();
    }

    default Literal emptyResult(AggregateCall call) {
        return Literal.nullOf(call.type());
    }

    /** Whether it takes WITHIN GROUP. */
    default boolean takesOrder() {
        return false;
    }
}
