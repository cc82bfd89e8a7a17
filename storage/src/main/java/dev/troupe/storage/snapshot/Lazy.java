package dev.troupe.storage.snapshot;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that the first thread to ask computes. A failure is not remembered. */
final class Lazy<T> {
    private final Supplier<T> supplier;
    private @Nullable T value;

    Lazy(Supplier<T> supplier) {
        this.supplier = supplier;
    }

    synchronized T get() {
        if (value == null) {
            value = supplier.get();
        }
        return value;
    }
}
