package dev.troupe.udf;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/** The class loaders of users' code in this JVM, by key. Being known here keeps no loader alive. */
public final class Loaders {
    /** A loader, and the names of the classes that closures packed under its key have held so far. */
    public record Packing(ClassLoader loader, Set<String> classes) {}

    private record Entry(String key, Set<String> packed) {}

    private static final Map<ClassLoader, Entry> ENTRIES = new WeakHashMap<>();

    private Loaders() {}

    /** Has closures that another process has packed under {@code key} find their classes in {@code loader}. */
    public static synchronized void register(String key, ClassLoader loader) {
        ENTRIES.put(loader, new Entry(key, new HashSet<>()));
    }

    public static synchronized void forget(ClassLoader loader) {
        ENTRIES.remove(loader);
    }

    /** Empty unless this JVM has packed closures under {@code key}. */
    public static synchronized Optional<Packing> packedUnder(String key) {
        return entries(key)
                .filter(known -> !known.getValue().packed().isEmpty())
                .findFirst()
                .map(known ->
                        new Packing(known.getKey(), Set.copyOf(known.getValue().packed())));
    }

    /** Notes that a closure holds {@code classes}, and returns the key of their loader, which is made up on first use. */
    static synchronized String notePacked(ClassLoader loader, Set<String> classes) {
        Entry entry =
                ENTRIES.computeIfAbsent(loader, _ -> new Entry(UUID.randomUUID().toString(), new HashSet<>()));
        entry.packed().addAll(classes);
        return entry.key();
    }

    /** The loader with this key. An unknown key finds the classes that stand beside Troupe's. */
    static synchronized ClassLoader find(String key) {
        // If a client and its node share this JVM, both have a loader. The client's is the one that has packed.
        return entries(key)
                .max(Comparator.comparingInt(known -> known.getValue().packed().size()))
                .map(Map.Entry::getKey)
                .orElse(Loaders.class.getClassLoader());
    }

    private static Stream<Map.Entry<ClassLoader, Entry>> entries(String key) {
        return ENTRIES.entrySet().stream()
                .filter(known -> known.getValue().key().equals(key));
    }
}
