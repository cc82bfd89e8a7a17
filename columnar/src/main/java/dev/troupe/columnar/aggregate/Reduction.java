package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;

/** The reducers whose partial values are plain values. */
public enum Reduction implements Reducer {
    COUNT,
    /** A sum that is 0 for no values: how counts are merged. */
    TOTAL,
    SUM,
    /** A sum that is NULL if it overflows. */
    TRY_SUM,
    MIN,
    MAX;

    @Override
    public Accumulator newAccumulator(State state, Reservation memory) {
        DataType type = state.type();
        return switch (this) {
            case COUNT, TOTAL -> new Counts(this == TOTAL, memory);
            case SUM, TRY_SUM -> isExactSum(state) ? new ExactSums(memory) : new DoubleSums(memory);
            case MIN, MAX -> {
                boolean max = this == MAX;
                yield switch (Lane.of(type)) {
                    case LONG -> Lane.mayBeWide(type) ? new WideExtremes(max, memory) : new LongExtremes(max, memory);
                    case DOUBLE -> new DoubleExtremes(max, memory);
                    case NESTED -> Picked.extreme(max, type, memory);
                    case BYTES -> new BytesExtremes(max, memory);
                };
            }
        };
    }

    /** Part of a sum may well be too large for the type of the whole. */
    @Override
    public DataType partialType(State state) {
        return isExactSum(state)
                ? new DecimalType(DecimalType.MAX_PRECISION, Limits.scale(state.type()))
                : state.type();
    }

    @Override
    public Reducer merging() {
        return this == COUNT ? TOTAL : this;
    }

    @Override
    public Vector finish(State state, Vector values, int count) {
        return isExactSum(state) ? ExactSums.checked(values, count, state) : values;
    }

    private boolean isExactSum(State state) {
        return (this == SUM || this == TRY_SUM) && Lane.of(state.type()) == Lane.LONG;
    }
}
