package dev.troupe.columnar.memory;

import dev.troupe.Row;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that values take in the form that a {@link Row} holds them. */
public final class Footprint {
    /** A small object, and a reference to it. */
    private static final int OBJECT_BYTES = 32;

    private Footprint() {}

    public static long of(@Nullable Object value) {
        return OBJECT_BYTES
                + switch (value) {
                    case String text -> OBJECT_BYTES + text.length();
                    case byte[] bytes -> bytes.length;
                    case Row row -> OBJECT_BYTES + ofAll(row.toList());
                    case Collection<?> elements -> ofAll(elements);
                    case Map<?, ?> map -> (long) OBJECT_BYTES * map.size() + ofAll(map.keySet()) + ofAll(map.values());
                    case null, default -> 0;
                };
    }

    private static long ofAll(Collection<?> values) {
        long bytes = 0;
        for (Object value : values) {
            bytes += of(value);
        }
        return bytes;
    }
}
