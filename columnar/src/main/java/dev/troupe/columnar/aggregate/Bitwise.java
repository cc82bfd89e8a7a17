package dev.troupe.columnar.aggregate;

import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import java.util.Arrays;
import java.util.List;

/** {@code bit_and}, {@code bit_or} and {@code bit_xor}. */
enum Bitwise implements AggregateFunction, Reducer {
    AND,
    OR,
    XOR;

    @Override
    public List<Expression> coerce(Arguments arguments) {
        DataType type = arguments.only().type();
        if (!type.isIntegral() && type != VOID) {
            throw arguments.mismatch("an integer");
        }
        return List.of(type == VOID ? arguments.only(INT) : arguments.only());
    }

    @Override
    public List<State> states(AggregateCall call) {
        return List.of(State.of(this, call, call.type()));
    }

    @Override
    public Accumulator newAccumulator(State state, Reservation memory) {
        return new Bits(this, memory);
    }

    private static final class Bits extends Accumulator {
        private final Bitwise operation;
        private long[] bits = {};

        Bits(Bitwise operation, Reservation memory) {
            super(Long.BYTES, memory);
            this.operation = operation;
        }

        @Override
        void grow(int from, int to) {
            bits = Arrays.copyOf(bits, to);
            Arrays.fill(bits, from, to, operation == AND ? -1 : 0);
        }

        @Override
        void fold(Groups groups, Vector values) {
            int[] ids = groups.ids();
            long[] longs = ((LongVector) values).values();
            for (int i = 0; i < groups.rowCount(); i++) {
                long held = bits[ids[i]];
                bits[ids[i]] = operation == AND ? held & longs[i] : operation == OR ? held | longs[i] : held ^ longs[i];
            }
        }

        @Override
        Vector view(int groupCount) {
            return new LongVector(bits, null);
        }
    }
}
