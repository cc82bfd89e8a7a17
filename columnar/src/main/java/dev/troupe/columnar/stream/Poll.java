package dev.troupe.columnar.stream;

import dev.troupe.columnar.vector.Batch;
import java.util.concurrent.CompletionStage;

/** What a source answers. */
public sealed interface Poll {
    Poll FINISHED = new Finished();

    /** At least one row. */
    record Ready(Batch batch) implements Poll {}

    /** Nothing now: ask again once {@code until} completes. */
    record Blocked(CompletionStage<?> until) implements Poll {}

    /** Nothing more for this reader. */
    record Finished() implements Poll {}
}
