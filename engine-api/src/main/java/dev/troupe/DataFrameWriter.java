package dev.troupe;

import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Describes how to write a DataFrame. The output appears whole or not at all. */
public final class DataFrameWriter {
    private final Session session;
    private final Relation relation;
    private final Map<String, String> options = new HashMap<>();
    private String format = "orc";
    private SaveMode mode = SaveMode.ErrorIfExists;

    DataFrameWriter(Session session, Relation relation) {
        this.session = session;
        this.relation = relation;
    }

    /** What to do if the target exists; fail unless set. */
    public DataFrameWriter mode(SaveMode saveMode) {
        mode = saveMode;
        return this;
    }

    /** What to do if the target exists: {@code overwrite}, {@code append}, {@code ignore} or {@code error}. */
    public DataFrameWriter mode(String saveMode) {
        return mode(
                switch (saveMode.toLowerCase(Locale.ROOT)) {
                    case "overwrite" -> SaveMode.Overwrite;
                    case "append" -> SaveMode.Append;
                    case "ignore" -> SaveMode.Ignore;
                    case "error", "errorifexists", "default" -> SaveMode.ErrorIfExists;
                    default ->
                        throw new TroupeException(
                                ErrorCode.INVALID_PARAMETER_VALUE,
                                "'" + saveMode + "' is not a save mode. Use overwrite, append, ignore or error.",
                                Origin.caller());
                });
    }

    /** The format that {@link #save} writes; {@code orc} unless set. */
    public DataFrameWriter format(String name) {
        format = name;
        return this;
    }

    /** Sets an option of the format, such as {@code compression}. */
    public DataFrameWriter option(String key, Object value) {
        options.put(key, value.toString());
        return this;
    }

    /** Writes the rows as files in the folder {@code path}. */
    public void save(String path) {
        session.run(new Statement.Write(relation, format, path, mode, Map.copyOf(options), Origin.caller()));
    }

    /** Writes the rows as ORC files in the folder {@code path}. */
    public void orc(String path) {
        format("orc").save(path);
    }
}
