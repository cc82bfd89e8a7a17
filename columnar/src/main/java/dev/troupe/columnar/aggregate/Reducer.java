package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;

/** A way to fold a group's values into one. It passes over NULL. Equal reducers do the same, so they are enums or records. */
public interface Reducer {
    Accumulator newAccumulator(State state, Reservation memory);

    /** The type of the value so far. */
    default DataType partialType(State state) {
        return state.type();
    }

    /** The reducer that takes this one's partial values. */
    default Reducer merging() {
        return this;
    }

    /** Turns the values of complete groups from the partial type into the final one. */
    default Vector finish(State state, Vector values, int count) {
        return values;
    }
}
