package dev.troupe.runtime.profile;

import dev.troupe.spi.Result;
import org.jspecify.annotations.Nullable;

/** A result on the node that drives it, which knows how it runs. */
public interface MeasuredResult extends Result {
    /** Null until there is a plan. While the statement runs, they are those of the last call of {@link #progress}. */
    @Nullable
    Measurements measurements();
}
