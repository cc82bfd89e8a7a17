package dev.troupe;

import dev.troupe.config.Settings;
import dev.troupe.spi.Backend;
import dev.troupe.spi.Result;
import dev.troupe.syntax.CacheCommand;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One user's connection to an engine, with its own settings and temporary views. Threads may share it. */
public final class Session implements AutoCloseable {
    private final Backend backend;

    /** A session in front of {@code backend}. Applications get theirs from {@link Troupe}. */
    public Session(Backend backend) {
        this.backend = backend;
    }

    /** The rows of a query, not yet computed; or those of a command, which has run by the time this returns. */
    public DataFrame sql(String text) {
        return sql(text, Map.of());
    }

    /** Like {@link #sql(String)}, with a value for each {@code :name}. Values are never read as SQL. */
    public DataFrame sql(String text, Map<String, ? extends @Nullable Object> parameters) {
        Statement statement = parse(text, parameters);
        if (statement instanceof Statement.Query query) {
            return new DataFrame(this, backend.pin(query.relation()));
        }
        try (Result result = backend.execute(statement)) {
            return new DataFrame(this, new Relation.Local(result.schema(), drain(result)));
        }
    }

    /** Like {@link #sql(String)}, with a value for each {@code ?}. */
    public DataFrame sql(String text, @Nullable Object[] parameters) {
        Map<String, @Nullable Object> byPosition = new HashMap<>();
        for (int i = 0; i < parameters.length; i++) {
            byPosition.put(Integer.toString(i + 1), parameters[i]);
        }
        return sql(text, byPosition);
    }

    /**
     * Starts any statement, and returns its rows as they come. The result can be cancelled, and must be closed.
     *
     * @param parameters by name, or for {@code ?} by position: "1", "2" and so on
     */
    public Result execute(String text, Map<String, ? extends @Nullable Object> parameters) {
        return backend.execute(parse(text, parameters));
    }

    /** How many {@code ?} a statement has that stand for values. It does not run. */
    public int parameterCount(String text) {
        // Only the parser can tell them from those in strings and comments. It accepts any number that is large enough.
        int fewest = 0;
        int enough = (int) text.chars().filter(character -> character == '?').count();
        while (fewest < enough) {
            int trial = (fewest + enough) >>> 1;
            if (bindsWith(text, trial)) {
                enough = trial;
            } else {
                fewest = trial + 1;
            }
        }
        return enough;
    }

    private boolean bindsWith(String text, int parameters) {
        try {
            parse(
                    text,
                    IntStream.rangeClosed(1, parameters)
                            .boxed()
                            .collect(Collectors.toMap(String::valueOf, _ -> "value")));
            return true;
        } catch (TroupeException e) {
            if (e.code() != ErrorCode.UNBOUND_SQL_PARAMETER) {
                throw e;
            }
            return false;
        }
    }

    /** A table or a view. */
    public DataFrame table(String name) {
        return new DataFrame(this, backend.pin(new Relation.Named(Names.parts(name), Origin.caller())));
    }

    /** Where lambdas get names in this session's SQL. */
    public UDFRegistration udf() {
        return new UDFRegistration(this);
    }

    /** Starts describing files to read. */
    public DataFrameReader read() {
        return new DataFrameReader(this);
    }

    /** The numbers from 0 up to, but not including, {@code end}, as the column {@code id}. */
    public DataFrame range(long end) {
        return range(0, end, 1);
    }

    /** The numbers from {@code start} up to, but not including, {@code end}, as the column {@code id}. */
    public DataFrame range(long start, long end) {
        return range(start, end, 1);
    }

    /** Every {@code step}th number from {@code start} up to, but not including, {@code end}, as the column {@code id}. */
    public DataFrame range(long start, long end, long step) {
        List<Expr> arguments =
                Stream.of(start, end, step).<Expr>map(JavaValues::literal).toList();
        return new DataFrame(this, new Relation.TableFunction("range", arguments, Origin.caller()));
    }

    /** The same as {@link #range(long, long, long)}: the engine chooses the parallelism, whatever {@code partitions} is. */
    public DataFrame range(long start, long end, long step, int partitions) {
        return range(start, end, step);
    }

    /** The program's own rows, which {@link RowFactory} makes. Each value must have the Java class of its column's type. */
    public DataFrame createDataFrame(List<Row> rows, StructType schema) {
        return new DataFrame(
                this,
                new Relation.Local(
                        schema,
                        rows.stream()
                                .map(row -> JavaValues.checked(row, schema))
                                .toList()));
    }

    /** The program's own records, with a column for each component. The list must not be empty, since it gives the class. */
    public DataFrame createDataFrame(List<? extends Record> records) {
        if (records.isEmpty()) {
            throw new TroupeException(
                    ErrorCode.UNABLE_TO_INFER_SCHEMA,
                    "An empty list does not tell its columns. Pass the record's class too.",
                    Origin.caller());
        }
        return createDataFrame(records, records.getFirst().getClass());
    }

    /** The program's own records, with a column for each component; or other values, as a column named "value". */
    public DataFrame createDataFrame(List<?> values, Class<?> type) {
        StructType schema = JavaTypes.columns(type);
        List<Row> rows = new ArrayList<>(values.size());
        for (Object value : values) {
            if (!type.isInstance(value) && (value != null || type.isRecord())) {
                throw new TroupeException(
                        ErrorCode.DATATYPE_MISMATCH,
                        "The list holds " + value + ", which is no " + type.getSimpleName() + ".",
                        Origin.caller());
            }
            rows.add(JavaValues.checked(
                    value instanceof Record record
                            ? RecordShape.values(record)
                            : RowFactory.create(new Object[] {value}),
                    schema));
        }
        return new DataFrame(this, new Relation.Local(schema, Collections.unmodifiableList(rows)));
    }

    /** The program's own records or values, for typed calls. */
    public <T> Dataset<T> createDataset(List<T> values, Class<T> type) {
        return createDataFrame(values, type).as(type);
    }

    /** No rows and no columns. */
    public DataFrame emptyDataFrame() {
        return createDataFrame(List.of(), new StructType());
    }

    /** Lists and manages schemas, tables, views and cached rows. */
    public SessionCatalog catalog() {
        return new SessionCatalog(this);
    }

    /** Reads and changes settings by their keys, Spark's among them. */
    public RuntimeConfig conf() {
        return new RuntimeConfig(this);
    }

    /** The same as {@link #close}. */
    public void stop() {
        close();
    }

    /** The present settings. {@code SET key = value} changes them. */
    public Settings settings() {
        return backend.settings();
    }

    /** Cancels what the session is running. If it started an engine, that ends too. */
    @Override
    public void close() {
        backend.close();
    }

    Backend backend() {
        return backend;
    }

    List<Row> onCache(CacheCommand command) {
        return run(new Statement.OnCache(command, Origin.caller()));
    }

    /** Runs a statement to its end. */
    List<Row> run(Statement statement) {
        try (Result result = backend.execute(statement)) {
            return drain(result);
        }
    }

    private Statement parse(String text, Map<String, ? extends @Nullable Object> parameters) {
        Map<String, Expr.Literal> literals = new HashMap<>();
        parameters.forEach((name, value) -> literals.put(name, JavaValues.literal(value)));
        return backend.parse(text, literals);
    }

    private static List<Row> drain(Result result) {
        List<Row> rows = new ArrayList<>();
        for (Row row = result.next(); row != null; row = result.next()) {
            rows.add(row);
        }
        return rows;
    }
}
