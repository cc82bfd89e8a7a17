package dev.troupe.execution.pipeline;

import java.util.concurrent.CompletionStage;

/** How a step of a {@link Stepper} ended. */
public sealed interface Progress {
    Progress MORE = Simple.MORE;
    Progress DONE = Simple.DONE;

    /** The outcomes that need no more than a name. */
    enum Simple implements Progress {
        MORE,
        DONE
    }

    /** There is more to do once {@code until} completes. */
    record Waiting(CompletionStage<?> until) implements Progress {}
}
