package dev.troupe.optimizer.normalize.rewrite;

/** A rewrite, known by the name of its class. */
public interface Named {
    default String name() {
        return getClass().getSimpleName();
    }
}
