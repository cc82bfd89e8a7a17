package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.syntax.CacheCommand;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** {@code CACHE TABLE} and its kin. A view is cached by giving its relation a tag, as a DataFrame has. Thread-safe. */
final class CacheCommands {
    /** The tags of DataFrames are positive. */
    private final AtomicLong tags = new AtomicLong();

    /** By the {@link TableName} of a table or a view of the catalog, or by the key of a temporary view. */
    private final Map<Object, Long> named = new ConcurrentHashMap<>();

    private final SessionCache cache;
    private final TemporaryViews views;

    CacheCommands(SessionCache cache, TemporaryViews views) {
        this.cache = cache;
        this.views = views;
    }

    SessionCache cache() {
        return cache;
    }

    /** The relation of a view of the catalog, tagged if that is cached. */
    Relation tagged(TableName name, Relation view) {
        Long tag = named.get(name);
        return tag == null ? view : new Relation.Tagged(view, tag);
    }

    /** {@code queries} gives the session as it is at the time of each call. */
    Reply run(CacheCommand command, Supplier<CommandQueries> queries) {
        StatementScope scope = queries.get().scope();
        switch (command) {
            case CacheCommand.Frame frame when frame.cached() -> cache.add(frame.tag());
            case CacheCommand.Frame frame -> cache.remove(frame.tag());
            case CacheCommand.CacheTable table -> cacheTable(table, queries);
            case CacheCommand.UncacheTable table -> {
                if (!table.ifExists()) {
                    requireExists(table.name(), scope);
                }
                tagOf(table.name(), scope).ifPresent(cache::remove);
            }
            case CacheCommand.IsCached(List<String> name) -> {
                requireExists(name, scope);
                return Reply.of(new StructField("cached", Primitive.BOOLEAN, false))
                        .row(tagOf(name, scope).isPresent());
            }
            case CacheCommand.Clear() -> cache.clear();
        }
        return Reply.nothing();
    }

    private void cacheTable(CacheCommand.CacheTable table, Supplier<CommandQueries> queries) {
        List<String> name = table.name();
        if (table.query() != null) {
            if (name.size() > 1) {
                throw new TroupeException(
                        ErrorCode.INVALID_QUERY,
                        "CACHE TABLE with a query makes a temporary view, whose name has no schema.");
            }
            views.create(
                    new Statement.CreateTemporaryView(name.getFirst(), table.query(), false, Origin.UNKNOWN),
                    queries.get().scope());
        }
        StatementScope scope = queries.get().scope();
        requireExists(name, scope);
        if (tagOf(name, scope).isEmpty()) {
            long tag = tags.decrementAndGet();
            cache.add(tag);
            Object key = scope.isView(name) ? TemporaryViews.key(name.getFirst()) : scope.nameOf(name);
            Optional.ofNullable(named.put(key, tag)).ifPresent(cache::remove);
            if (scope.isView(name)) {
                Relation tagged = new Relation.Tagged(temporaryView(name, scope), tag);
                views.create(new Statement.CreateTemporaryView(name.getFirst(), tagged, true, Origin.UNKNOWN), scope);
            }
        }
        if (!table.lazy()) {
            CommandQueries now = queries.get();
            now.scope().withCachedRows(now.scope().analyze(new Relation.Named(name, Origin.UNKNOWN)), now);
        }
    }

    /** The tag under which the rows are cached, which for a view of a DataFrame may be that DataFrame's. */
    private Optional<Long> tagOf(List<String> name, StatementScope scope) {
        if (!scope.isView(name)) {
            return Optional.ofNullable(named.get(scope.nameOf(name))).filter(cache::has);
        }
        Relation view = temporaryView(name, scope);
        return view instanceof Relation.Pinned pinned && pinned.input() instanceof Relation.Tagged tagged
                ? Optional.of(tagged.tag()).filter(cache::has)
                : Optional.empty();
    }

    private static Relation temporaryView(List<String> name, StatementScope scope) {
        return Objects.requireNonNull(scope.views().get(TemporaryViews.key(name.getFirst())));
    }

    private static void requireExists(List<String> name, StatementScope scope) {
        if (!scope.isView(name) && !scope.catalog().has(scope.nameOf(name))) {
            throw scope.notFound(name);
        }
    }
}
