package dev.troupe.optimizer.switches;

/** A rewrite, known to settings and to {@code EXPLAIN} by its name. */
public interface Named {
    default String name() {
        return getClass().getSimpleName();
    }

    /** False if some query could not run without it. */
    default boolean isOptional() {
        return true;
    }

    /** An optional rewrite that is a step of a larger one, and has no class of its own. */
    record Step(String name) implements Named {}
}
