package dev.troupe;

import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.syntax.TableDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Describes how to write a DataFrame. The output appears whole or not at all. */
public final class DataFrameWriter {
    private final Session session;
    private final Relation relation;
    private final Map<String, String> options = new HashMap<>();
    private String format = "orc";
    private SaveMode mode = SaveMode.ErrorIfExists;
    private List<String> partitionColumns = List.of();
    private TableDefinition.Layout layout = new TableDefinition.Layout.None();
    private List<String> sortColumns = List.of();
    private Map<String, String> properties = Map.of();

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

    /** Keeps the rows of each combination of values of these columns in a folder of their own. */
    public DataFrameWriter partitionBy(String... columns) {
        partitionColumns = List.of(columns);
        return this;
    }

    /** Distributes a table's rows over {@code buckets} by the hash of these columns. */
    public DataFrameWriter bucketBy(int buckets, String column, String... columns) {
        layout = new TableDefinition.Layout.Hash(names(column, columns), buckets, List.of());
        return this;
    }

    /** Like {@link #bucketBy} with the default count, so that all such tables colocate. */
    public DataFrameWriter distributeByHash(String column, String... columns) {
        return bucketBy(TableDefinition.Layout.Hash.DEFAULT_BUCKETS, column, columns);
    }

    /** Lets every node read the whole table, so that a join with it moves no rows. */
    public DataFrameWriter distributeByReplication() {
        layout = new TableDefinition.Layout.Replicated();
        return this;
    }

    /** Sorts the rows within each file of a bucket. */
    public DataFrameWriter sortBy(String column, String... columns) {
        sortColumns = names(column, columns);
        return this;
    }

    /** Puts the table in a colocate group, which refuses it if its layout does not fit. */
    public DataFrameWriter colocateWith(String group) {
        properties = Map.of(TableDefinition.GROUP, group);
        return this;
    }

    /** Writes the rows as a table, which is managed unless the option {@code path} is set. An append goes by column name. */
    public void saveAsTable(String name) {
        Map<String, String> ofFormat = new HashMap<>();
        options.forEach((key, value) -> ofFormat.put(key.toLowerCase(Locale.ROOT), value));
        String location = ofFormat.remove("path");
        TableDefinition definition = new TableDefinition(
                List.of(),
                format,
                location,
                Map.copyOf(ofFormat),
                partitionColumns,
                sortedLayout(),
                List.of(),
                properties);
        session.run(new Statement.OnCatalog(
                new CatalogCommand.CreateTable(Names.parts(name), definition, relation, mode), Origin.caller()));
    }

    /** Adds the rows to a table, by column position. In the mode {@code overwrite} it is {@code INSERT OVERWRITE}. */
    public void insertInto(String name) {
        if (hasTableLayout() || !partitionColumns.isEmpty() || !options.isEmpty()) {
            throw invalid("insertInto writes as the table says. Leave out the options, partitionBy and the layout.");
        }
        session.run(new Statement.OnCatalog(
                new CatalogCommand.Insert(
                        Names.parts(name), List.of(), List.of(), false, relation, mode == SaveMode.Overwrite),
                Origin.caller()));
    }

    /** Sets several options of the format. */
    public DataFrameWriter options(Map<String, ?> more) {
        more.forEach(this::option);
        return this;
    }

    /** Writes the rows as files in the folder {@code path}. */
    public void save(String path) {
        write(relation, path, options);
    }

    /** Writes the rows where the options say: to {@code path}, or in the format {@code jdbc} to {@code dbtable}. */
    public void save() {
        Map<String, String> rest = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        rest.putAll(options);
        String path = format.equalsIgnoreCase("jdbc") ? "" : rest.remove("path");
        if (path == null) {
            throw invalid("Give save a path, or set the option `path`.");
        }
        write(relation, path, rest);
    }

    /** Writes the rows to a table of another database, in one transaction. {@code properties} are further options. */
    public void jdbc(String url, String table, Properties properties) {
        properties.stringPropertyNames().forEach(key -> option(key, properties.getProperty(key)));
        format("jdbc").option("url", url).option("dbtable", table).save();
    }

    /** Writes the rows as the one file {@code path}. A text file whose name ends in {@code .gz} is compressed. */
    public void saveAsFile(String path) {
        Map<String, String> single = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        single.putAll(options);
        single.put("singleFile", "true");
        if (path.toLowerCase(Locale.ROOT).endsWith(".gz")) {
            single.put("compression", "gzip");
        }
        write(new DataFrame(session, relation).coalesce(1).relation(), path, single);
    }

    /** Writes the rows as CSV files in the folder {@code path}. */
    public void csv(String path) {
        format("csv").save(path);
    }

    /** Writes the rows as JSON Lines files in the folder {@code path}. */
    public void json(String path) {
        format("json").save(path);
    }

    private void write(Relation rows, String path, Map<String, String> chosen) {
        if (hasTableLayout()) {
            throw invalid("Only a table has buckets, a sort order or replicas. Use saveAsTable.");
        }
        session.run(
                new Statement.Write(rows, format, path, mode, Map.copyOf(chosen), partitionColumns, Origin.caller()));
    }

    /** Writes the rows as ORC files in the folder {@code path}. */
    public void orc(String path) {
        format("orc").save(path);
    }

    /** Writes the rows as Parquet files in the folder {@code path}. */
    public void parquet(String path) {
        format("parquet").save(path);
    }

    private boolean hasTableLayout() {
        return !(sortedLayout() instanceof TableDefinition.Layout.None) || !properties.isEmpty();
    }

    private TableDefinition.Layout sortedLayout() {
        if (layout instanceof TableDefinition.Layout.Hash hash) {
            return new TableDefinition.Layout.Hash(hash.columns(), hash.buckets(), sortColumns);
        }
        if (!sortColumns.isEmpty()) {
            throw invalid("sortBy needs bucketBy.");
        }
        return layout;
    }

    private static List<String> names(String first, String[] others) {
        return Stream.concat(Stream.of(first), Stream.of(others)).toList();
    }

    private static TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.INVALID_PARAMETER_VALUE, problem, Origin.caller());
    }
}
