package dev.troupe;

import dev.troupe.syntax.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes files to read. */
public final class DataFrameReader {
    private final Session session;
    private final Map<String, String> options = new HashMap<>();
    private String format = "orc";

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

    /** The rows of these files, folders or globs. */
    public DataFrame load(String... paths) {
        return new DataFrame(session, new Relation.Read(format, List.of(paths), Map.copyOf(options), Origin.caller()));
    }

    /** The rows of these ORC files, folders or globs. */
    public DataFrame orc(String... paths) {
        return format("orc").load(paths);
    }
}
