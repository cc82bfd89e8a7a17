package dev.troupe.syntax;

import dev.troupe.Origin;
import dev.troupe.SaveMode;
import dev.troupe.udf.UserFunction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Anything that a session can run. */
public sealed interface Statement {
    record Query(Relation relation) implements Statement {}

    /** {@code ADVISE DISTRIBUTION}. Returns a row for each layout that it considers for a table that the queries read. */
    record Advise(List<Relation> queries, Origin origin) implements Statement {}

    /** Returns one row with one column, {@code plan}. */
    record Explain(Relation relation, Set<ExplainOption> options) implements Statement {}

    /** Writes a query's rows to a directory of files. */
    record Write(
            Relation relation,
            String format,
            String path,
            SaveMode mode,
            Map<String, String> options,
            List<String> partitionColumns,
            Origin origin)
            implements Statement {}

    /** {@code CREATE TEMPORARY VIEW}. With {@code USING}, the relation is a {@link Relation.Read}. */
    record CreateTemporaryView(String name, Relation relation, boolean replace, Origin origin) implements Statement {}

    record OnCatalog(CatalogCommand command, Origin origin) implements Statement {}

    record OnCache(CacheCommand command, Origin origin) implements Statement {}

    /** Lets the session's queries call a function by its name. */
    record RegisterFunction(UserFunction function) implements Statement {}

    record SetSetting(String key, String value, Origin origin) implements Statement {}

    /** Returns {@code key} and {@code value} for one setting, or for all if {@code key} is null. */
    record ShowSettings(@Nullable String key, Origin origin) implements Statement {}

    /** Puts one setting, or all if {@code key} is null, back to what the session started with. */
    record ResetSettings(@Nullable String key, Origin origin) implements Statement {}
}
