package dev.troupe.storage.scan;

import java.util.LinkedHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Footers and indexes, up to a limit, of which the least recently used go first. Thread-safe. */
public final class MetadataCache {
    /** Something to keep. It never changes. */
    public interface Entry {
        /** Roughly what it takes of the heap. */
        long bytes();
    }

    private final long limit;
    private final LinkedHashMap<Object, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    public MetadataCache(long limit) {
        this.limit = limit;
    }

    /** Threads that miss together each read for themselves, so that none waits for another's disk. */
    public <T extends Entry> T get(Object key, Class<T> type, Supplier<T> reader) {
        Entry entry = find(key);
        if (entry == null) {
            entry = reader.get();
            add(key, entry);
        }
        return type.cast(entry);
    }

    private synchronized @Nullable Entry find(Object key) {
        return entries.get(key);
    }

    private synchronized void add(Object key, Entry entry) {
        if (entries.putIfAbsent(key, entry) == null) {
            bytes += entry.bytes();
        }
        while (bytes > limit) {
            bytes -= entries.pollFirstEntry().getValue().bytes();
        }
    }
}
