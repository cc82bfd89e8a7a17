package dev.troupe.columnar.aggregate;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;

/** The reducers that keep all of a group's values, as an array. A group with none is NULL. */
public enum Gathering implements Reducer {
    /** In the order of arrival. */
    LIST,
    /** In ascending order. */
    SORTED,
    /** In ascending order, for those who do not count repeats: a value is kept once by each state that has been merged. */
    THINNED;

    @Override
    public Accumulator newAccumulator(State state, Reservation memory) {
        DataType element = ((ArrayType) state.type()).elementType();
        boolean merging = state.argument().type().equals(state.type());
        return this == THINNED && !merging
                ? new GatheredOnce(element, memory)
                : new Gathered(element, merging, this != LIST, memory);
    }

    State of(Expression value, Expression filter, Origin origin) {
        return new State(this, value, filter, new ArrayType(value.type()), origin);
    }
}
