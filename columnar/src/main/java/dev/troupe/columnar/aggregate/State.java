package dev.troupe.columnar.aggregate;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;

/**
 * One value kept for each group: a reduction of {@code argument} over the rows that pass {@code filter}. States that
 * were computed apart are merged by another state, so there is no separate logic for merging.
 *
 * @param type the type of the final value
 */
public record State(Reducer reduction, Expression argument, Expression filter, DataType type, Origin origin) {
    static State of(Reducer reduction, AggregateCall call, DataType type) {
        return new State(reduction, call.arguments().getFirst(), call.filter(), type, call.origin());
    }

    /** The type of the value so far. */
    public DataType partialType() {
        return reduction.partialType(this);
    }

    /** The state that merges the values of this one that arrive in {@code partial}. */
    public State mergedFrom(ColumnRef partial) {
        return new State(reduction.merging(), partial, Literal.TRUE, type, origin);
    }

    /** Turns the values of complete groups from the partial type into the final one. */
    public Vector finish(Vector values, int count) {
        return reduction.finish(this, values, count);
    }

    public Accumulator newAccumulator(Reservation memory) {
        return reduction.newAccumulator(this, memory);
    }
}
