package dev.troupe.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement about the rows that a session keeps. */
public sealed interface CacheCommand {
    /** Starts or stops caching the {@link Relation.Tagged} with this tag. */
    record Frame(long tag, boolean cached) implements CacheCommand {}

    /** With a {@code query}, it first creates a temporary view of that name. */
    record CacheTable(List<String> name, @Nullable Relation query, boolean lazy) implements CacheCommand {}

    record UncacheTable(List<String> name, boolean ifExists) implements CacheCommand {}

    /** Returns one row with one boolean. */
    record IsCached(List<String> name) implements CacheCommand {}

    record Clear() implements CacheCommand {}
}
