package dev.troupe.udf;

import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;

/** The class loaders of users' code in this JVM, by key. Being known here keeps no loader alive. */
public final class Loaders {
    private static final Map<ClassLoader, String> KEYS = new WeakHashMap<>();

    private Loaders() {}

    /** The key of a loader, which is made up on first use. */
    static synchronized String keyOf(ClassLoader loader) {
        return KEYS.computeIfAbsent(loader, _ -> UUID.randomUUID().toString());
    }

    /** The loader with this key. A key from another process finds the classes that stand beside Troupe's. */
    static synchronized ClassLoader find(String key) {
        return KEYS.entrySet().stream()
                .filter(entry -> entry.getValue().equals(key))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(Loaders.class.getClassLoader());
    }
}
