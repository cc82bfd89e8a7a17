package dev.troupe;

import dev.troupe.syntax.Relation;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Describes files to read. */
public final class DataFrameReader {
    private final Session session;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private String format = "orc";
    private @Nullable StructType schema;

    DataFrameReader(Session session) {
        this.session = session;
    }

    /** The format that {@link #load} reads; {@code orc} unless set. */
    public DataFrameReader format(String name) {
        format = name;
        return this;
    }

    /** Sets an option of the format. */
    public DataFrameReader option(String key, Object value) {
        options.put(key, value.toString());
        return this;
    }

    /** Sets several options of the format. */
    public DataFrameReader options(Map<String, ?> more) {
        more.forEach(this::option);
        return this;
    }

    /** The columns to read, in place of those that the files give. */
    public DataFrameReader schema(StructType columns) {
        schema = columns;
        return this;
    }

    /** The columns to read, such as {@code id INT, name STRING}. */
    public DataFrameReader schema(String columns) {
        return schema(StructType.fromDDL(columns));
    }

    /** The rows of these CSV files, folders or globs. */
    public DataFrame csv(String... paths) {
        return format("csv").load(paths);
    }

    /** The rows of these JSON Lines files, folders or globs. */
    public DataFrame json(String... paths) {
        return format("json").load(paths);
    }

    /** The rows of these files, folders or globs. */
    public DataFrame load(String... paths) {
        return new DataFrame(
                session, new Relation.Read(format, List.of(paths), Map.copyOf(options), schema, Origin.caller()));
    }

    /** The rows of these ORC files, folders or globs. */
    public DataFrame orc(String... paths) {
        return format("orc").load(paths);
    }

    /** The rows of these Parquet files, folders or globs. */
    public DataFrame parquet(String... paths) {
        return format("parquet").load(paths);
    }
}
