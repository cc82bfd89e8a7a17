package dev.troupe;

import dev.troupe.config.Setting;
import dev.troupe.profile.QueryProfile;
import dev.troupe.spi.Result;
import dev.troupe.syntax.ExplainOption;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.GroupingSets;
import dev.troupe.syntax.Hint;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.text.RowText;
import dev.troupe.text.TextTable;
import dev.troupe.types.StructType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A query that has not run yet. Its methods have the names and the meaning of those of Spark's {@code Dataset<Row>}.
 * A DataFrame never changes: each transformation returns a new one, and reports its own mistakes at once. Only
 * actions, such as {@link #collect} and {@link #show}, read data.
 */
public final class DataFrame {
    private static final AtomicLong TAGS = new AtomicLong();
    private static final int SHOWN_ROWS = 20;
    private static final int SHOWN_WIDTH = 20;

    private final Session session;
    private final Relation.Tagged relation;
    private final StructType schema;

    DataFrame(Session session, Relation relation) {
        this(session, relation, schemaOf(relation, session));
    }

    private DataFrame(Session session, Relation relation, StructType schema) {
        this.session = session;
        this.relation = new Relation.Tagged(relation, TAGS.incrementAndGet());
        this.schema = schema;
    }

    private static StructType schemaOf(Relation relation, Session session) {
        try {
            return session.backend().schema(relation);
        } catch (TroupeException e) {
            throw e.at(Origin.caller());
        }
    }

    /** The names and types of the columns. */
    public StructType schema() {
        return schema;
    }

    /** The names of the columns. */
    public String[] columns() {
        return schema.names().toArray(String[]::new);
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

    /** Computes these columns. */
    public DataFrame select(Column... columns) {
        return derive(new Relation.Select(relation, Column.exprs(columns)));
    }

    /** Keeps the named columns. */
    public DataFrame select(String first, String... more) {
        return select(Column.named(first, more));
    }

    /** Computes columns written in SQL, such as {@code "price * 2 AS doubled"}. */
    public DataFrame selectExpr(String... expressions) {
        return select(Stream.of(expressions).map(functions::expr).toArray(Column[]::new));
    }

    /** Adds a column, or replaces the one of that name. */
    public DataFrame withColumn(String name, Column column) {
        List<Expr.Alias> added = List.of(new Expr.Alias(column.expr(), name));
        Relation derived = new Relation.WithColumns(relation, added);
        // Programs call this in loops. Most new columns need only the schema, which spares analyzing all calls before.
        Relation standIn = new Relation.Tagged(new Relation.Local(schema, List.of()), relation.tag());
        try {
            return new DataFrame(session, derived, session.backend().schema(new Relation.WithColumns(standIn, added)));
        } catch (TroupeException _) {
            return derive(derived);
        }
    }

    /** Renames a column, if there is one of that name. */
    public DataFrame withColumnRenamed(String from, String to) {
        return derive(new Relation.RenameColumn(relation, from, to));
    }

    /** Renames all columns. */
    public DataFrame toDF(String... names) {
        return derive(new Relation.RenameAll(relation, List.of(names), Origin.caller()));
    }

    /** Removes the columns of these names, where there are any. */
    public DataFrame drop(String... names) {
        return derive(new Relation.DropColumns(
                relation, Stream.of(names).map(Names::exactly).toList()));
    }

    /** Removes a column, if it is there. */
    public DataFrame drop(Column column) {
        return derive(new Relation.DropColumns(relation, List.of(column.expr())));
    }

    /** Keeps the rows for which the condition is true. */
    public DataFrame filter(Column condition) {
        return derive(new Relation.Filter(relation, condition.expr()));
    }

    /** Keeps the rows for which a condition written in SQL is true. */
    public DataFrame filter(String condition) {
        return filter(functions.expr(condition));
    }

    /** The same as {@link #filter(Column)}. */
    public DataFrame where(Column condition) {
        return filter(condition);
    }

    /** The same as {@link #filter(String)}. */
    public DataFrame where(String condition) {
        return filter(condition);
    }

    /** Every row paired with every row of {@code right}. */
    public DataFrame crossJoin(DataFrame right) {
        return join(right, functions.lit(true));
    }

    /** An inner join. */
    public DataFrame join(DataFrame right, Column condition) {
        return join(right, condition, "inner");
    }

    /** A join of the type {@code inner}, {@code cross}, {@code left}, {@code right}, {@code full}, {@code semi} or {@code anti}. */
    public DataFrame join(DataFrame right, Column condition, String type) {
        return join(right, new Relation.JoinCondition.On(condition.expr()), type);
    }

    /** An inner join on a column that both sides have, and that the result has once. */
    public DataFrame join(DataFrame right, String usingColumn) {
        return join(right, usingColumn, "inner");
    }

    /** A join on a column that both sides have, and that the result has once. */
    public DataFrame join(DataFrame right, String usingColumn, String type) {
        return join(right, new String[] {usingColumn}, type);
    }

    /** An inner join on columns that both sides have, and that the result has once. */
    public DataFrame join(DataFrame right, String[] usingColumns) {
        return join(right, usingColumns, "inner");
    }

    /** A join on columns that both sides have, and that the result has once. */
    public DataFrame join(DataFrame right, String[] usingColumns, String type) {
        return join(right, new Relation.JoinCondition.Using(List.of(usingColumns)), type);
    }

    /** Groups the rows by these keys. */
    public RelationalGroupedDataset groupBy(Column... keys) {
        return new RelationalGroupedDataset(this, Column.exprs(keys));
    }

    /** Groups the rows by the named columns. */
    public RelationalGroupedDataset groupBy(String first, String... more) {
        return groupBy(Column.named(first, more));
    }

    /** Groups the rows by all keys, then by all but the last, and so on down to none. A key that is left out is NULL. */
    public RelationalGroupedDataset rollup(Column... keys) {
        return groupBy(
                GroupingSets.rollup(Column.exprs(keys).stream().map(List::of).toList(), Origin.caller()));
    }

    /** The same as {@link #rollup(Column...)}, by the named columns. */
    public RelationalGroupedDataset rollup(String first, String... more) {
        return rollup(Column.named(first, more));
    }

    /** Groups the rows by each subset of the keys. A key that is left out is NULL. */
    public RelationalGroupedDataset cube(Column... keys) {
        return groupBy(
                GroupingSets.cube(Column.exprs(keys).stream().map(List::of).toList(), Origin.caller()));
    }

    /** The same as {@link #cube(Column...)}, by the named columns. */
    public RelationalGroupedDataset cube(String first, String... more) {
        return cube(Column.named(first, more));
    }

    /** Groups the rows by each of {@code sets}, which are made of {@code keys}. A key that is left out is NULL. */
    public RelationalGroupedDataset groupingSets(List<List<Column>> sets, Column... keys) {
        return groupBy(new GroupingSets(
                Column.exprs(keys),
                sets.stream()
                        .map(set -> set.stream().map(Column::expr).toList())
                        .toList(),
                Origin.caller()));
    }

    private RelationalGroupedDataset groupBy(GroupingSets sets) {
        return new RelationalGroupedDataset(this, List.of(new Expr.Grouping(sets)));
    }

    /** Turns each row into one for each of {@code values}: the {@code ids}, that column's name, and its value. */
    public DataFrame unpivot(Column[] ids, Column[] values, String variableColumnName, String valueColumnName) {
        List<Relation.Labelled> sets = Column.exprs(values).stream()
                .map(value -> new Relation.Labelled(List.of(value), null))
                .toList();
        return derive(new Relation.Unpivot(
                relation,
                Column.exprs(ids),
                sets,
                variableColumnName,
                List.of(valueColumnName),
                true,
                Origin.caller()));
    }

    /** Turns each row into one for each column but the {@code ids}: those, the column's name, and its value. */
    public DataFrame unpivot(Column[] ids, String variableColumnName, String valueColumnName) {
        return unpivot(ids, new Column[0], variableColumnName, valueColumnName);
    }

    /** Computes aggregates over all rows. */
    public DataFrame agg(Column first, Column... more) {
        return groupBy().agg(first, more);
    }

    /** Sorts the rows: ascending with NULL first, unless a key says otherwise. */
    public DataFrame orderBy(Column... keys) {
        return derive(sorted(keys));
    }

    private Relation.Sort sorted(Column[] keys) {
        List<Expr.SortKey> order = Column.exprs(keys).stream()
                .map(key -> key instanceof Expr.SortKey given ? given : new Expr.SortKey(key, true, true))
                .toList();
        return new Relation.Sort(relation, order, Origin.caller());
    }

    /** Sorts the rows by the named columns, ascending. */
    public DataFrame orderBy(String first, String... more) {
        return orderBy(Column.named(first, more));
    }

    /** The same as {@link #orderBy(Column...)}. */
    public DataFrame sort(Column... keys) {
        return orderBy(keys);
    }

    /** The same as {@link #orderBy(String, String...)}. */
    public DataFrame sort(String first, String... more) {
        return orderBy(first, more);
    }

    /** Sorts the rows of each partition, and so of each file that they are written to. */
    public DataFrame sortWithinPartitions(Column... keys) {
        return derive(new Relation.SortWithin(sorted(keys)));
    }

    /** Sorts the rows of each partition by the named columns, ascending. */
    public DataFrame sortWithinPartitions(String first, String... more) {
        return sortWithinPartitions(Column.named(first, more));
    }

    /** Deals the rows into at most this many partitions: by {@code keys}, or with none evenly. */
    public DataFrame repartition(int partitions, Column... keys) {
        return derive(new Relation.Repartition(relation, true, Column.exprs(keys), partitions, Origin.caller()));
    }

    /** Deals the rows so that those with equal keys share a partition. */
    public DataFrame repartition(Column... keys) {
        return repartition(Integer.MAX_VALUE, keys);
    }

    /** Merges partitions until there are at most this many. */
    public DataFrame coalesce(int partitions) {
        return derive(new Relation.Repartition(relation, false, List.of(), partitions, Origin.caller()));
    }

    /** These rows with a hint, such as {@code broadcast}. Its parameters are whole numbers, names and named columns. */
    public DataFrame hint(String name, Object... parameters) {
        List<Hint.Argument> arguments =
                Arrays.stream(parameters).map(Names::hintArgument).toList();
        return derive(new Relation.Hinted(relation, List.of(new Hint(name, arguments, Origin.caller()))));
    }

    /** Keeps the first {@code count} rows. */
    public DataFrame limit(int count) {
        return derive(new Relation.Limit(relation, JavaValues.literal(count), null, Origin.caller()));
    }

    /** Skips the first {@code count} rows. */
    public DataFrame offset(int count) {
        return derive(new Relation.Limit(relation, null, JavaValues.literal(count), Origin.caller()));
    }

    /** Removes duplicate rows. */
    public DataFrame distinct() {
        return derive(new Relation.Distinct(relation));
    }

    /** The rows of both, duplicates too. Columns pair up by position. */
    public DataFrame union(DataFrame other) {
        return combine(Relation.SetOperator.UNION, true, other);
    }

    /** The same as {@link #union}. */
    public DataFrame unionAll(DataFrame other) {
        return union(other);
    }

    /** The distinct rows that {@code other} has too. */
    public DataFrame intersect(DataFrame other) {
        return combine(Relation.SetOperator.INTERSECT, false, other);
    }

    /** Each row as many times as the one of the two that has it less often. */
    public DataFrame intersectAll(DataFrame other) {
        return combine(Relation.SetOperator.INTERSECT, true, other);
    }

    /** Each row as many times as this has it more often than {@code other}. */
    public DataFrame exceptAll(DataFrame other) {
        return combine(Relation.SetOperator.EXCEPT, true, other);
    }

    /** The distinct rows that {@code other} lacks. */
    public DataFrame except(DataFrame other) {
        return combine(Relation.SetOperator.EXCEPT, false, other);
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

    /** Runs the query and returns all rows. */
    public Row[] collect() {
        return collectAsList().toArray(Row[]::new);
    }

    /** Runs the query and returns all rows. */
    public List<Row> collectAsList() {
        return session.run(new Statement.Query(relation));
    }

    /** Runs the query and returns all rows as records. A component takes the column of its name, whatever the case and the underscores. */
    public <R extends Record> List<R> collectAs(Class<R> type) {
        RecordMapper<R> mapper = new RecordMapper<>(type, schema);
        return collectAsList().stream().map(mapper::map).toList();
    }

    /** Starts the query, and returns its rows as they come. The result can be cancelled, and must be closed. */
    public Result execute() {
        return session.backend().execute(new Statement.Query(relation));
    }

    /** Runs the query and returns its first {@code count} rows. */
    public List<Row> takeAsList(int count) {
        return limit(count).collectAsList();
    }

    /** Runs the query and returns its first row. It is an error if there is none. */
    public Row first() {
        return takeAsList(1).stream()
                .findFirst()
                .orElseThrow(() ->
                        new TroupeException(ErrorCode.INVALID_QUERY, "The DataFrame has no rows.", Origin.caller()));
    }

    /** Runs the query and returns whether it has no rows. */
    public boolean isEmpty() {
        return takeAsList(1).isEmpty();
    }

    /** Runs the query and counts its rows. */
    public long count() {
        return groupBy().count().collectAsList().getFirst().getLong(0);
    }

    /** Prints the first 20 rows as a table, with long values cut short. */
    public void show() {
        show(SHOWN_ROWS);
    }

    /** Prints the first rows as a table, with long values cut short. */
    public void show(int rows) {
        show(rows, true);
    }

    /** Prints the first 20 rows as a table. */
    public void show(boolean truncate) {
        show(SHOWN_ROWS, truncate);
    }

    /** Prints the first rows as a table. */
    public void show(int rows, boolean truncate) {
        System.out.println(showString(rows, truncate ? SHOWN_WIDTH : 0));
    }

    /** The text that {@link #show} prints, with values cut to {@code width} characters unless that is 0. */
    public String showString(int rows, int width) {
        int wanted = Math.clamp(rows, 0, Integer.MAX_VALUE - 1);
        List<Row> found = takeAsList(wanted + 1);
        ZoneId zone = session.settings().get(Setting.TIME_ZONE);
        TextTable table = new TextTable(schema.names(), _ -> width > 0, width);
        found.stream().limit(wanted).forEach(row -> table.add(RowText.shown(row, zone)));
        return table + (found.size() > wanted ? "only showing top " + wanted + (wanted == 1 ? " row" : " rows") : "");
    }

    /** Prints the plan that the query would run by. */
    public void explain() {
        explain(false);
    }

    /** Prints the plan that the query would run by, and with {@code extended} first the logical plans. */
    public void explain(boolean extended) {
        System.out.println(extended ? explained(ExplainOption.EXTENDED) : explained());
    }

    /** Runs the query, drops its rows, and returns what {@code EXPLAIN ANALYZE} would show. */
    public QueryProfile profile() {
        return QueryProfile.fromJson(explained(ExplainOption.ANALYZE, ExplainOption.JSON));
    }

    private String explained(ExplainOption... options) {
        Row plan = session.run(new Statement.Explain(relation, ExplainOption.usualAnd(options)))
                .getFirst();
        return Objects.requireNonNull(plan.getString(0));
    }

    @Override
    public String toString() {
        return schema.fields().stream()
                .map(field -> field.name() + ": " + field.dataType().sql())
                .collect(Collectors.joining(", ", "[", "]"));
    }

    Relation relation() {
        return relation;
    }

    DataFrame derive(Relation derived) {
        return new DataFrame(session, derived);
    }

    private void createView(String name, boolean replace) {
        session.run(new Statement.CreateTemporaryView(
                String.join(".", Names.parts(name)), relation, replace, Origin.caller()));
    }

    private DataFrame combine(Relation.SetOperator operator, boolean all, DataFrame other) {
        return derive(new Relation.SetOperation(operator, all, relation, other.relation, Origin.caller()));
    }

    private DataFrame join(DataFrame right, Relation.JoinCondition condition, String type) {
        Relation.JoinType joinType = switch (type.toLowerCase(Locale.ROOT).replace("_", "")) {
            case "inner", "cross" -> Relation.JoinType.INNER;
            case "left", "leftouter" -> Relation.JoinType.LEFT;
            case "right", "rightouter" -> Relation.JoinType.RIGHT;
            case "full", "outer", "fullouter" -> Relation.JoinType.FULL;
            case "semi", "leftsemi" -> Relation.JoinType.SEMI;
            case "anti", "leftanti" -> Relation.JoinType.ANTI;
            default ->
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "'" + type + "' is not a join type. Use inner, cross, left, right, full, semi or anti.",
                        Origin.caller());
        };
        return derive(new Relation.Join(joinType, relation, right.relation, condition, Origin.caller()));
    }
}
