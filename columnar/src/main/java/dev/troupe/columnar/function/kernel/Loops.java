package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.vector.BytesVector;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The loops that apply a function to each row. The JIT profiles a call site per class, so one loop shared by all
 * functions would make a virtual call for every row. Each function therefore gets a copy of {@link LoopTemplate} as a
 * hidden class, in which it is the only callee and is inlined.
 */
abstract class Loops {
    /** Constant folding and tiny inputs do not repay the definition of a class. */
    private static final int FEW_ROWS = 64;

    private static final ClassValue<Loops> COPIES = new ClassValue<>() {
        @Override
        protected Loops computeValue(Class<?> function) {
            return copy();
        }
    };

    static Loops of(Object function, int rows) {
        return rows < FEW_ROWS ? new LoopTemplate() : COPIES.get(function.getClass());
    }

    abstract void map(LongUnaryOperator function, long[] values, long[] result, int count);

    abstract void map(DoubleUnaryOperator function, double[] values, double[] result, int count);

    abstract void combine(DoubleBinaryOperator function, double[] left, double[] right, double[] result, int count);

    abstract void test(TextTest test, BytesVector texts, long[] result, int count);

    abstract void each(RowFunction function, Cursor cursor, boolean @Nullable [] skipped, int from, int count);

    private static Loops copy() {
        try (InputStream template = Objects.requireNonNull(Loops.class.getResourceAsStream("LoopTemplate.class"))) {
            return MethodHandles.lookup()
                    .defineHiddenClass(template.readAllBytes(), true)
                    .lookupClass()
                    .asSubclass(Loops.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new LinkageError("Cannot copy the loop template", e);
        }
    }
}
