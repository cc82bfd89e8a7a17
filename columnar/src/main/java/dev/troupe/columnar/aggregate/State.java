package dev.troupe.columnar.aggregate;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;

/**
 * One value kept for each group: a reduction of {@code argument} over the rows that pass {@code filter}. States that
 * were computed apart are merged by another state, so there is no separate logic for merging.
 *
 * @param type the type of the final value
 */
public record State(Reduction reduction, Expression argument, Expression filter, DataType type, Origin origin) {
    static State of(Reduction reduction, AggregateCall call, DataType type) {
        return new State(reduction, call.arguments().getFirst(), call.filter(), type, call.origin());
    }

    /** The type of the value so far. Part of a sum may well be too large for the type of the whole. */
    public DataType partialType() {
        return isExactSum()
                ? new DecimalType(DecimalType.MAX_PRECISION, type instanceof DecimalType decimal ? decimal.scale() : 0)
                : type;
    }

    /** The state that merges the values of this one that arrive in {@code partial}. */
    public State mergedFrom(ColumnRef partial) {
        return new State(
                reduction == Reduction.COUNT ? Reduction.TOTAL : reduction, partial, Literal.TRUE, type, origin);
    }

    /** Turns the values of complete groups from the partial type into the final one. */
    public Vector finish(Vector values, int count) {
        return isExactSum() ? ExactSums.checked(values, count, type, origin) : values;
    }

    public Accumulator newAccumulator(Reservation memory) {
        return switch (reduction) {
            case COUNT, TOTAL -> new Counts(reduction == Reduction.TOTAL, memory);
            case SUM -> isExactSum() ? new ExactSums(type, origin, memory) : new DoubleSums(memory);
            case MIN, MAX -> {
                boolean max = reduction == Reduction.MAX;
                yield switch (Lane.of(type)) {
                    case LONG -> Lane.mayBeWide(type) ? new WideExtremes(max, memory) : new LongExtremes(max, memory);
                    case DOUBLE -> new DoubleExtremes(max, memory);
                    case BYTES -> new BytesExtremes(max, memory);
                };
            }
        };
    }

    private boolean isExactSum() {
        return reduction == Reduction.SUM && Lane.of(type) == Lane.LONG;
    }
}
