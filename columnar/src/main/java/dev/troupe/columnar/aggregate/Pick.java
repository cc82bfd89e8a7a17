package dev.troupe.columnar.aggregate;

import static dev.troupe.types.Primitive.BOOLEAN;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import java.util.List;

/**
 * The aggregates that give one row's value. Each reduces tuples that end with the value, so that it may be NULL; for
 * {@code min_by} and {@code max_by} they start with the key.
 */
enum Pick implements AggregateFunction, Reducer {
    FIRST,
    LAST,
    MIN_BY,
    MAX_BY;

    /** The second bound argument is the key, or whether to pass over NULL. */
    @Override
    public List<Expression> coerce(Arguments arguments) {
        if (isKeyed()) {
            return List.of(
                    arguments.only(), arguments.with(arguments.values().get(1)).ordered());
        }
        return List.of(
                arguments.only(), arguments.values().size() > 1 ? arguments.constant(1, BOOLEAN) : Literal.FALSE);
    }

    @Override
    public List<State> states(AggregateCall call) {
        Expression value = call.arguments().get(0);
        Expression second = call.arguments().get(1);
        Expression tuple = AggregateFunction.scalar(
                "sparse_tuple",
                call,
                List.of(isKeyed() ? second : second.equals(Literal.TRUE) ? value : Literal.TRUE, value));
        return List.of(new State(this, tuple, call.filter(), tuple.type(), call.origin()));
    }

    @Override
    public Expression result(AggregateCall call, List<? extends Expression> states) {
        return AggregateFunction.finishing("last_field", call, List.of(states.getFirst()));
    }

    @Override
    public Accumulator newAccumulator(State state, Reservation memory) {
        return new Picked(
                state.type(),
                memory,
                switch (this) {
                    case FIRST -> (_, _, _, _) -> false;
                    case LAST -> (_, _, _, _) -> true;
                    case MIN_BY -> (challenger, i, holder, j) -> compareKeys(challenger, i, holder, j) <= 0;
                    case MAX_BY -> (challenger, i, holder, j) -> compareKeys(challenger, i, holder, j) >= 0;
                });
    }

    private boolean isKeyed() {
        return this == MIN_BY || this == MAX_BY;
    }

    private static int compareKeys(Vector left, int i, Vector right, int j) {
        return CellOrder.compare(((StructVector) left).field(0), i, ((StructVector) right).field(0), j);
    }
}
