package dev.troupe.syntax;

import dev.troupe.Origin;
import dev.troupe.SaveMode;
import dev.troupe.types.StructField;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Anything that a session can run. */
public sealed interface Statement {
    record Query(Relation relation) implements Statement {}

    /** Returns one row with one column, {@code plan}. */
    record Explain(Relation relation, Set<ExplainOption> options) implements Statement {}

    /** Writes a query's rows to a directory of files. */
    record Write(
            Relation relation, String format, String path, SaveMode mode, Map<String, String> options, Origin origin)
            implements Statement {}

    /** {@code CREATE TEMPORARY VIEW}. With {@code USING}, the relation is a {@link Relation.Read}. */
    record CreateTemporaryView(String name, Relation relation, boolean replace, Origin origin) implements Statement {}

    record DropView(List<String> name, boolean ifExists, Origin origin) implements Statement {}

    /** A table over the user's own files. With no {@code columns}, the files give the schema. */
    record CreateTable(
            List<String> name,
            List<StructField> columns,
            String format,
            String location,
            Map<String, String> options,
            boolean ifNotExists,
            Origin origin)
            implements Statement {}

    record DropTable(List<String> name, boolean ifExists, Origin origin) implements Statement {}

    /** Computes statistics: for {@code columns}, or for all of them if that is null. */
    record Analyze(List<String> table, @Nullable List<String> columns, Origin origin) implements Statement {}

    /** Returns {@code namespace}, {@code tableName} and {@code isTemporary}. */
    record ShowTables() implements Statement {}

    /** Returns {@code col_name}, {@code data_type} and {@code comment}. */
    record Describe(Relation relation) implements Statement {}

    record SetSetting(String key, String value, Origin origin) implements Statement {}

    /** Returns {@code key} and {@code value} for one setting, or for all if {@code key} is null. */
    record ShowSettings(@Nullable String key, Origin origin) implements Statement {}

    /** Puts one setting, or all if {@code key} is null, back to what the session started with. */
    record ResetSettings(@Nullable String key, Origin origin) implements Statement {}
}
