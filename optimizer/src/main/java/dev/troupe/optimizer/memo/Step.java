package dev.troupe.optimizer.memo;

import dev.troupe.optimizer.physical.Operator;

/** What a {@link Choice} does at its top. */
public sealed interface Step {
    /** Scans a table. */
    record Read(Logical.Read read) implements Step {}

    /** Reads the stage that {@code producer} becomes. */
    record Reuse(Logical.Reuse reuse, Choice producer) implements Step {}

    /** A hash join. */
    record Join(Logical.Join join, boolean buildLeft, Operator.Strategy strategy) implements Step {
        /** The position of the build side among the inputs. */
        public int build() {
            return buildLeft ? 0 : 1;
        }

        public int probe() {
            return 1 - build();
        }
    }

    /** Any other operator. */
    record Run(Operator operator) implements Step {}

    /** Ends the input's stage, and moves its rows into the choice's distribution. */
    record Exchange() implements Step {}
}
