package dev.troupe.columnar.aggregate;

import static dev.troupe.columnar.aggregate.DoubleTuples.field;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;

/** The aggregates that follow from {@link Moments} or, with two arguments, from {@link CoMoments}. */
enum Statistic implements AggregateFunction, Reducer {
    VAR_POP,
    VAR_SAMP,
    STDDEV_POP,
    STDDEV_SAMP,
    SKEWNESS,
    KURTOSIS,
    COVAR_POP,
    COVAR_SAMP,
    CORR,
    REGR_SXX,
    REGR_SYY,
    REGR_SXY,
    REGR_SLOPE,
    REGR_INTERCEPT,
    REGR_R2;

    @Override
    public List<Expression> coerce(Arguments arguments) {
        return arguments.allAs(Primitive.DOUBLE);
    }

    @Override
    public DataType resultType(List<Expression> arguments) {
        return Primitive.DOUBLE;
    }

    @Override
    public List<State> states(AggregateCall call) {
        Expression input = takesPairs()
                ? AggregateFunction.scalar("tuple", call, call.arguments())
                : call.arguments().getFirst();
        return List.of(new State(this, input, call.filter(), Primitive.DOUBLE, call.origin()));
    }

    @Override
    public Accumulator newAccumulator(State state, Reservation memory) {
        return takesPairs() ? new CoMoments(memory) : new Moments(this == SKEWNESS || this == KURTOSIS, memory);
    }

    @Override
    public DataType partialType(State state) {
        return Primitive.BINARY;
    }

    @Override
    public Vector finish(State state, Vector values, int count) {
        BytesVector tuples = Vectors.flat(values, count, new Scratch());
        double[] results = new double[count];
        boolean[] nulls = new boolean[count];
        for (int i = 0; i < count; i++) {
            nulls[i] = tuples.isNull(i) || isUndefined(tuples.data(), tuples.starts()[i]);
            results[i] = nulls[i] ? 0 : value(tuples.data(), tuples.starts()[i]);
        }
        return new DoubleVector(results, nulls);
    }

    private boolean takesPairs() {
        return compareTo(COVAR_POP) >= 0;
    }

    private boolean isUndefined(byte[] data, int at) {
        return switch (this) {
            case VAR_POP, STDDEV_POP, COVAR_POP, REGR_SXX, REGR_SYY, REGR_SXY -> false;
            case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> field(data, at, Moments.COUNT) == 1;
            case SKEWNESS, KURTOSIS -> field(data, at, Moments.SQUARES) == 0;
            case CORR -> field(data, at, CoMoments.SQUARES_X) == 0 || field(data, at, CoMoments.SQUARES_Y) == 0;
            case REGR_SLOPE, REGR_INTERCEPT, REGR_R2 -> field(data, at, CoMoments.SQUARES_X) == 0;
        };
    }

    private double value(byte[] data, int at) {
        double count = field(data, at, Moments.COUNT);
        double squares = field(data, at, takesPairs() ? CoMoments.SQUARES_X : Moments.SQUARES);
        return switch (this) {
            case VAR_POP -> squares / count;
            case VAR_SAMP -> squares / (count - 1);
            case STDDEV_POP -> Math.sqrt(squares / count);
            case STDDEV_SAMP -> Math.sqrt(squares / (count - 1));
            case SKEWNESS -> Math.sqrt(count) * field(data, at, Moments.CUBES) / Math.sqrt(squares * squares * squares);
            case KURTOSIS -> count * field(data, at, Moments.FOURTHS) / (squares * squares) - 3;
            case REGR_SXX -> squares;
            case REGR_SYY -> field(data, at, CoMoments.SQUARES_Y);
            case REGR_SXY -> field(data, at, CoMoments.PRODUCTS);
            case COVAR_POP -> REGR_SXY.value(data, at) / count;
            case COVAR_SAMP -> REGR_SXY.value(data, at) / (count - 1);
            case CORR -> REGR_SXY.value(data, at) / Math.sqrt(squares * REGR_SYY.value(data, at));
            case REGR_SLOPE -> REGR_SXY.value(data, at) / squares;
            case REGR_INTERCEPT ->
                field(data, at, CoMoments.MEAN_Y) - REGR_SLOPE.value(data, at) * field(data, at, CoMoments.MEAN_X);
            case REGR_R2 -> REGR_SYY.value(data, at) == 0 ? 1 : Math.pow(CORR.value(data, at), 2);
        };
    }
}
