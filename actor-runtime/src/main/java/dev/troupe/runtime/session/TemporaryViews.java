package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A session's temporary views. Thread-safe. */
final class TemporaryViews {
    private volatile Map<String, Relation> views = Map.of();

    /** The same for all spellings of a name. */
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The views as they are now, by {@link #key}. The map never changes. */
    Map<String, Relation> current() {
        return views;
    }

    Reply create(Statement.CreateTemporaryView create, StatementScope scope) {
        Relation pinned = scope.pin(create.relation());
        // So that a mistake shows now, and not in the first query that uses the view.
        scope.analyze(pinned);
        if (!put(create.name(), pinned, create.replace())) {
            throw new TroupeException(
                    ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS,
                    "The temporary view `" + create.name() + "` already exists. Drop it, or use CREATE OR REPLACE.");
        }
        return Reply.nothing();
    }

    /** False if the name is taken and is not to be replaced. */
    private synchronized boolean put(String name, Relation pinned, boolean replace) {
        Map<String, Relation> changed = new HashMap<>(views);
        if (changed.put(key(name), pinned) != null && !replace) {
            return false;
        }
        views = Map.copyOf(changed);
        return true;
    }

    /** False if there was no such view. */
    synchronized boolean remove(List<String> name) {
        Map<String, Relation> changed = new HashMap<>(views);
        boolean removed = name.size() == 1 && changed.remove(key(name.getFirst())) != null;
        views = Map.copyOf(changed);
        return removed;
    }

    synchronized void clear() {
        views = Map.of();
    }
}
