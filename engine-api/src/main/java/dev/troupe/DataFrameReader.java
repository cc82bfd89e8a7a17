package dev.troupe;

import dev.troupe.syntax.Relation;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.Properties;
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

    /** The rows of a table of another database, or of a query in parentheses with an alias. {@code properties} are further options. */
    public DataFrame jdbc(String url, String table, Properties properties) {
        return jdbc(url, table, new String[0], properties);
    }

    /** A table read in parallel, cut by the values of {@code column}. The bounds only place the cuts, and leave out no row. */
    public DataFrame jdbc(
            String url,
            String table,
            String column,
            long lowerBound,
            long upperBound,
            int partitions,
            Properties properties) {
        return option("partitionColumn", column)
                .option("lowerBound", lowerBound)
                .option("upperBound", upperBound)
                .option("numPartitions", partitions)
                .jdbc(url, table, properties);
    }

    /** The rows that meet each of {@code predicates}, read in parallel. These are conditions in the database's SQL. */
    public DataFrame jdbc(String url, String table, String[] predicates, Properties properties) {
        properties.stringPropertyNames().forEach(key -> option(key, properties.getProperty(key)));
        return format("jdbc").option("url", url).option("dbtable", table).load(predicates);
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

    /** The rows of a table or a view, which has its own format, options and columns. */
    public DataFrame table(String name) {
        if (schema != null || !options.isEmpty()) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE, "A table is read without a schema or options.", Origin.caller());
        }
        return session.table(name);
    }
}
