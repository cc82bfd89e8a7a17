package dev.troupe.execution.pipeline;

import dev.troupe.columnar.vector.Batch;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One thread's instance of an operator in the middle of a pipeline. It may return any number of batches for one. */
public interface Transform {
    /** Takes a batch of at least one row, which stays valid until {@link #next} has returned null. */
    void accept(Batch input);

    /**
     * The next batch, which ends the loan of the last, or null when the input is used up. An empty batch says that
     * there is nothing yet, and lets the pump yield.
     */
    @Nullable
    Batch next();

    /** A transform that returns one batch, perhaps empty, for each. */
    static Transform of(UnaryOperator<Batch> function) {
        return new Transform() {
            private @Nullable Batch pending;

            @Override
            public void accept(Batch input) {
                pending = function.apply(input);
            }

            @Override
            public @Nullable Batch next() {
                Batch batch = pending;
                pending = null;
                return batch;
            }
        };
    }
}
