package dev.troupe;

import dev.troupe.syntax.CacheCommand;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query that has not run yet. Its methods have the names and the meaning of those of Spark's {@code Dataset<Row>}.
 * A DataFrame never changes: each transformation returns a new one, and reports its own mistakes at once. Only
 * actions, such as {@link #collect} and {@link #show}, read data.
 */
public final class DataFrame
        implements ColumnOperations,
                RowOperations,
                CombiningOperations,
                GroupingOperations,
                TypedOperations,
                Actions,
                Displays {
    static final int SHOWN_ROWS = 20;
    static final int SHOWN_WIDTH = 20;
    private static final AtomicLong TAGS = new AtomicLong();

    private final Session session;
    private final Relation.Tagged relation;

    /** Null for a subquery that reads {@linkplain Column#outer outer} columns, which has no meaning by itself. */
    private final @Nullable StructType schema;

    DataFrame(Session session, Relation relation) {
        this(session, relation, schemaOf(relation, session));
    }

    DataFrame(Session session, Relation relation, @Nullable StructType schema) {
        this.session = session;
        this.relation = new Relation.Tagged(relation, TAGS.incrementAndGet());
        this.schema = schema;
    }

    private static @Nullable StructType schemaOf(Relation relation, Session session) {
        try {
            return session.backend().schema(relation);
        } catch (TroupeException e) {
            if (e.origin() instanceof Origin.OuterColumn) {
                return null;
            }
            throw e.at(Origin.caller());
        }
    }

    /** The names and types of the columns. */
    public StructType schema() {
        return schema != null ? schema : session.backend().schema(relation);
    }

    /** The session that runs this DataFrame. */
    public Session session() {
        return session;
    }

    /** The names of the columns. */
    public String[] columns() {
        return schema().names().toArray(String[]::new);
    }

    /** This DataFrame's column, even in a join with another that has a column of the same name. */
    public Column col(String name) {
        Expr column = Names.column(name);
        return new Column(
                switch (column) {
                    case Expr.Name(List<String> parts, Origin origin)
                    when parts.size() == 1 -> new Expr.TaggedName(relation.tag(), parts.getFirst(), origin);
                    case Expr.Star(List<String> qualifier, var _, Origin origin)
                    when qualifier.isEmpty() -> new Expr.TaggedName(relation.tag(), "*", origin);
                    default -> column;
                });
    }

    /** Gives the DataFrame a name, with which columns can be qualified: {@code col("name.column")}. */
    public DataFrame as(String alias) {
        return derive(new Relation.Aliased(relation, alias, List.of(), Origin.caller()));
    }

    /** The same as {@link #as}. */
    public DataFrame alias(String alias) {
        return as(alias);
    }

    /** The same as {@link #col}. */
    public Column apply(String name) {
        return col(name);
    }

    /** Applies a function to this DataFrame, so that steps of your own can stand in a chain of calls. */
    public DataFrame transform(Function<DataFrame, DataFrame> step) {
        return step.apply(this);
    }

    /** This query of one column and at most one row, as a value in another query. */
    public Column scalar() {
        return new Column(new Expr.ScalarSubquery(relation, Origin.caller()));
    }

    /** Whether this query has a row, as a condition in another query. */
    public Column exists() {
        return new Column(new Expr.Exists(relation, Origin.caller()));
    }

    /** The calls that drop, fill and replace missing values. */
    public DataFrameNaFunctions na() {
        return new DataFrameNaFunctions(this);
    }

    /** The calls that compute statistics. */
    public DataFrameStatFunctions stat() {
        return new DataFrameStatFunctions(this);
    }

    /**
     * Has the next action keep the rows, for all later queries that are built on this DataFrame. They are computed again
     * once a table or a file that they came from has changed.
     */
    public DataFrame cache() {
        session.onCache(new CacheCommand.Frame(relation.tag(), true));
        return this;
    }

    /** The same as {@link #cache}. */
    public DataFrame persist() {
        return cache();
    }

    /** Drops the rows that {@link #cache} has kept. */
    public DataFrame unpersist() {
        session.onCache(new CacheCommand.Frame(relation.tag(), false));
        return this;
    }

    /** The same as {@link #unpersist()}. */
    public DataFrame unpersist(boolean blocking) {
        return unpersist();
    }

    /** Lets this session's SQL use the DataFrame under a name that no temporary view has yet. */
    public void createTempView(String name) {
        createView(name, false);
    }

    /** Lets this session's SQL use the DataFrame under a name. */
    public void createOrReplaceTempView(String name) {
        createView(name, true);
    }

    /** Starts describing how to write the rows. */
    public DataFrameWriter write() {
        return new DataFrameWriter(session, relation);
    }

    @Override
    public String toString() {
        return schema().fields().stream()
                .map(field -> field.name() + ": " + field.dataType().sql())
                .collect(Collectors.joining(", ", "[", "]"));
    }

    /** Every column, by its name. */
    List<Column> allColumns() {
        return schema().names().stream().map(Column::exactly).toList();
    }

    /** The same columns with their positions for names. */
    DataFrame numbered() {
        return toDF(
                IntStream.range(0, schema().size()).mapToObj(Integer::toString).toArray(String[]::new));
    }

    /** Applies an edit that keeps the columns, and that needs each to have a name of its own, which after a join it may not. */
    DataFrame withDistinctNames(UnaryOperator<DataFrame> edit) {
        long names = schema().names().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .distinct()
                .count();
        return names == schema().size()
                ? edit.apply(this)
                : edit.apply(numbered()).toDF(columns());
    }

    /** The name and the type of what {@code name} stands for. */
    StructField field(String name) {
        return select(name).schema().field(0);
    }

    Relation.Tagged relation() {
        return relation;
    }

    DataFrame derive(Relation derived) {
        return new DataFrame(session, derived);
    }

    private void createView(String name, boolean replace) {
        session.run(new Statement.CreateTemporaryView(
                String.join(".", Names.parts(name)), relation, replace, Origin.caller()));
    }
}
