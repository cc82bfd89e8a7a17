package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression over the columns of a DataFrame, with the method names of Spark's {@code Column}. Wherever a method
 * takes an {@code Object}, that is another column or a constant.
 */
public final class Column {
    private final Expr expr;

    Column(Expr expr) {
        this.expr = expr;
    }

    /** Whether the values are equal; NULL if either is. */
    public Column equalTo(@Nullable Object other) {
        return call("=", this, other);
    }

    /** Whether the values differ; NULL if either is. */
    public Column notEqual(@Nullable Object other) {
        return call("!=", this, other);
    }

    /** Whether the values are equal or both NULL. */
    public Column eqNullSafe(@Nullable Object other) {
        return call("<=>", this, other);
    }

    /** Whether this value is less. */
    public Column lt(@Nullable Object other) {
        return call("<", this, other);
    }

    /** Whether this value is less or equal. */
    public Column leq(@Nullable Object other) {
        return call("<=", this, other);
    }

    /** Whether this value is greater. */
    public Column gt(@Nullable Object other) {
        return call(">", this, other);
    }

    /** Whether this value is greater or equal. */
    public Column geq(@Nullable Object other) {
        return call(">=", this, other);
    }

    /** The sum. */
    public Column plus(@Nullable Object other) {
        return call("+", this, other);
    }

    /** The difference. */
    public Column minus(@Nullable Object other) {
        return call("-", this, other);
    }

    /** The product. */
    public Column multiply(@Nullable Object other) {
        return call("*", this, other);
    }

    /** The quotient: a decimal for decimals, and a double for other numbers. */
    public Column divide(@Nullable Object other) {
        return call("/", this, other);
    }

    /** The remainder. */
    public Column mod(@Nullable Object other) {
        return call("%", this, other);
    }

    /** The bits that are set in both integers. */
    public Column bitwiseAND(@Nullable Object other) {
        return call("&", this, other);
    }

    /** The bits that are set in either integer. */
    public Column bitwiseOR(@Nullable Object other) {
        return call("|", this, other);
    }

    /** The bits that are set in just one of the integers. */
    public Column bitwiseXOR(@Nullable Object other) {
        return call("^", this, other);
    }

    /** Whether this string contains the other. */
    public Column contains(@Nullable Object other) {
        return call("contains", this, other);
    }

    /** Whether this string starts with the other. */
    public Column startsWith(@Nullable Object other) {
        return call("startswith", this, other);
    }

    /** Whether this string ends with the other. */
    public Column endsWith(@Nullable Object other) {
        return call("endswith", this, other);
    }

    /** Whether both conditions hold. */
    public Column and(Column other) {
        return call("and", this, other);
    }

    /** Whether either condition holds. */
    public Column or(Column other) {
        return call("or", this, other);
    }

    /** Whether the value is NULL. */
    public Column isNull() {
        return call("isnull", this);
    }

    /** Whether the value is not NULL. */
    public Column isNotNull() {
        return call("isnotnull", this);
    }

    /** Whether the value is NaN. */
    public Column isNaN() {
        return call("isnan", this);
    }

    /** Whether the value lies between the bounds, which count as inside. */
    public Column between(Object low, Object high) {
        return call("between", this, low, high);
    }

    /** Whether the value is one of these. */
    public Column isin(@Nullable Object... values) {
        return isInCollection(Arrays.asList(values));
    }

    /** Whether the value is one of these. */
    public Column isInCollection(Collection<? extends @Nullable Object> values) {
        return values.isEmpty()
                ? functions.lit(false)
                : call("in", Stream.concat(Stream.of(this), values.stream()).toArray());
    }

    /** Whether the string matches a SQL pattern, in which {@code %} is any text and {@code _} any character. */
    public Column like(String pattern) {
        return call("like", this, pattern);
    }

    /** Like {@link #like}, whatever the case. */
    public Column ilike(String pattern) {
        return call("ilike", this, pattern);
    }

    /** Whether a regular expression matches somewhere in the string. */
    public Column rlike(String regex) {
        return call("rlike", this, regex);
    }

    /** Part of the string. Positions count from 1. */
    public Column substr(int start, int length) {
        return call("substring", this, start, length);
    }

    /** Part of the string. Positions count from 1. */
    public Column substr(Column start, Column length) {
        return call("substring", this, start, length);
    }

    /** The value as another type, or NULL if it does not fit. */
    public Column try_cast(DataType type) {
        return new Column(new Expr.Cast(expr, type, true, Origin.caller()));
    }

    /** The value as another type. One that does not fit is an error. */
    public Column cast(DataType type) {
        return new Column(new Expr.Cast(expr, type, false, Origin.caller()));
    }

    /** The value as a type written in SQL, such as {@code decimal(10,2)}. One that does not fit is an error. */
    public Column cast(String type) {
        return new Column(new Expr.CastToNamed(expr, type, false, Origin.caller()));
    }

    /** The value as a type written in SQL, or NULL if it does not fit. */
    public Column try_cast(String type) {
        return new Column(new Expr.CastToNamed(expr, type, true, Origin.caller()));
    }

    /** Names the column. */
    public Column as(String name) {
        return new Column(new Expr.Alias(expr instanceof Expr.Alias named ? named.value() : expr, name));
    }

    /** The same as {@link #as}. */
    public Column name(String name) {
        return as(name);
    }

    /** The same as {@link #as}. */
    public Column alias(String name) {
        return as(name);
    }

    /** A sort key: ascending, with NULL first. */
    public Column asc() {
        return new Column(new Expr.SortKey(expr, true, true));
    }

    /** A sort key: ascending, with NULL first. */
    public Column asc_nulls_first() {
        return new Column(new Expr.SortKey(expr, true, true));
    }

    /** A sort key: ascending, with NULL last. */
    public Column asc_nulls_last() {
        return new Column(new Expr.SortKey(expr, true, false));
    }

    /** A sort key: descending, with NULL last. */
    public Column desc() {
        return new Column(new Expr.SortKey(expr, false, false));
    }

    /** A sort key: descending, with NULL first. */
    public Column desc_nulls_first() {
        return new Column(new Expr.SortKey(expr, false, true));
    }

    /** A sort key: descending, with NULL last. */
    public Column desc_nulls_last() {
        return new Column(new Expr.SortKey(expr, false, false));
    }

    /** Adds a branch to a {@link functions#when}. */
    public Column when(Column condition, @Nullable Object value) {
        Expr.Case open = openCase("when");
        List<Expr.When> branches = new ArrayList<>(open.branches());
        branches.add(new Expr.When(condition.expr, functions.lit(value).expr));
        return new Column(new Expr.Case(List.copyOf(branches), null, open.origin()));
    }

    /** Gives a {@link functions#when} its value for the rows that meet no condition, which is otherwise NULL. */
    public Column otherwise(@Nullable Object value) {
        Expr.Case open = openCase("otherwise");
        return new Column(new Expr.Case(open.branches(), functions.lit(value).expr, open.origin()));
    }

    /** This aggregate or window function, computed for each row over its window. */
    public Column over(WindowSpec window) {
        return new Column(new Expr.Windowed(expr, window.over(), Origin.caller()));
    }

    /** This aggregate, computed for each row over all rows. */
    public Column over() {
        return over(WindowSpec.ALL_ROWS);
    }

    /** A column that says nothing of its order ascends, with NULL first. */
    static List<Expr.SortKey> sortKeys(Column[] keys) {
        return exprs(keys).stream()
                .map(key -> key instanceof Expr.SortKey given ? given : new Expr.SortKey(key, true, true))
                .toList();
    }

    /** The element of an array at an index from 0, or the value of a map under a key. */
    public Column getItem(Object key) {
        return call("[]", this, key);
    }

    /** The same as {@link #getItem}, or for a struct as {@link #getField}. */
    public Column apply(Object key) {
        return getItem(key);
    }

    /** The field of a struct, or that field of each struct in an array. */
    public Column getField(String name) {
        return call(".", this, name);
    }

    /** This struct with the field at a path such as {@code a.b} replaced or added. */
    public Column withField(String path, Column value) {
        return call("with_field", this, path, value);
    }

    /** This struct without the fields at these paths. */
    public Column dropFields(String... paths) {
        return call(
                "drop_fields", Stream.concat(Stream.of(this), Stream.of(paths)).toArray());
    }

    /** Names the columns of a generator such as {@code posexplode}. */
    public Column as(String[] names) {
        return new Column(new Expr.Aliases(expr, List.of(names)));
    }

    /** Whether the value is among those of a query of one column. */
    public Column isin(DataFrame query) {
        List<Expr> values = expr instanceof Expr.Call call
                        && call.name().equals("struct")
                        && query.schema().size() > 1
                ? call.arguments()
                : List.of(expr);
        return new Column(new Expr.InSubquery(values, query.relation(), Origin.caller()));
    }

    /** Marks a named column as one that a subquery, or the right side of a lateral join, takes from the query around it. */
    public Column outer() {
        Origin origin = new Origin.OuterColumn(Origin.caller());
        return new Column(
                switch (expr) {
                    case Expr.Name name -> new Expr.Name(name.parts(), origin);
                    case Expr.TaggedName name -> new Expr.TaggedName(name.tag(), name.name(), origin);
                    default ->
                        throw new TroupeException(
                                ErrorCode.INVALID_QUERY, "outer() can only follow col().", Origin.caller());
                });
    }

    /** The expression as text, such as {@code +(a, 1) AS b}, for people to read. */
    @Override
    public String toString() {
        return ColumnText.of(expr);
    }

    /** The column whose name is exactly {@code name}, dots and all. */
    static Column exactly(String name) {
        return new Column(Names.exactly(name));
    }

    static Column[] of(List<? extends Expr> exprs) {
        return exprs.stream().map(Column::new).toArray(Column[]::new);
    }

    Expr expr() {
        return expr;
    }

    static Column call(String function, @Nullable Object... arguments) {
        return new Column(new Expr.Call(
                function,
                Arrays.stream(arguments)
                        .map(argument -> functions.lit(argument).expr)
                        .toList(),
                Origin.caller()));
    }

    static List<Expr> exprs(Column[] columns) {
        return Stream.of(columns).map(Column::expr).toList();
    }

    static Column[] named(String first, String[] more) {
        return Stream.concat(Stream.of(first), Stream.of(more))
                .map(functions::col)
                .toArray(Column[]::new);
    }

    private Expr.Case openCase(String method) {
        if (expr instanceof Expr.Case open && open.otherwise() == null) {
            return open;
        }
        throw new TroupeException(ErrorCode.INVALID_QUERY, method + "() can only follow when().", Origin.caller());
    }
}
