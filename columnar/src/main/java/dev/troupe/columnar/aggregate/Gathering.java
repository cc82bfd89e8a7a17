package dev.troupe.columnar.aggregate;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.types.ArrayType;

/** The reducers that keep all of a group's values, as an array. A group with none is NULL. */
public enum Gathering implements Reducer {
    /** In the order of arrival. */
    LIST,
    /** In ascending order. */
    SORTED;

    @Override
    public Accumulator newAccumulator(State state, Reservation memory) {
        return new Gathered(
                ((ArrayType) state.type()).elementType(),
                state.argument().type().equals(state.type()),
                this == SORTED,
                memory);
    }

    State of(Expression value, Expression filter, Origin origin) {
        return new State(this, value, filter, new ArrayType(value.type()), origin);
    }
}
