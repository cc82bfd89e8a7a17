package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.types.DataType;
import dev.troupe.udf.UDF0;
import dev.troupe.udf.UDF1;
import dev.troupe.udf.UDF10;
import dev.troupe.udf.UDF2;
import dev.troupe.udf.UDF3;
import dev.troupe.udf.UDF4;
import dev.troupe.udf.UDF5;
import dev.troupe.udf.UDF6;
import dev.troupe.udf.UDF7;
import dev.troupe.udf.UDF8;
import dev.troupe.udf.UDF9;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@link Column}s, with the names of Spark's {@code functions}. Meant to be imported statically. Any other
 * function of SQL is reached through {@link #call_function} or {@link #expr}.
 */
public final class functions extends WindowCalls {
    private functions() {}

    /** The column of this name, which may be qualified; or {@code *} for all. */
    public static Column col(String name) {
        return new Column(Names.column(name));
    }

    /** The same as {@link #col}. */
    public static Column column(String name) {
        return col(name);
    }

    /** A constant. A column stays as it is. */
    public static Column lit(@Nullable Object value) {
        return value instanceof Column column ? column : new Column(JavaValues.literal(value));
    }

    /** An expression written in SQL. */
    public static Column expr(String sql) {
        return new Column(new Expr.Sql(sql, Origin.caller()));
    }

    /** Calls any function of SQL by its name. */
    public static Column call_function(String name, Column... arguments) {
        return Column.call(name, (Object[]) arguments);
    }

    /** The value where the condition is true. {@link Column#when} and {@link Column#otherwise} add further branches. */
    public static Column when(Column condition, @Nullable Object value) {
        return new Column(new Expr.Case(List.of(), null, Origin.caller())).when(condition, value);
    }

    /** A sort key: the named column, ascending. */
    public static Column asc(String column) {
        return col(column).asc();
    }

    /** A sort key: the named column, ascending, with NULL first. */
    public static Column asc_nulls_first(String column) {
        return col(column).asc_nulls_first();
    }

    /** A sort key: the named column, ascending, with NULL last. */
    public static Column asc_nulls_last(String column) {
        return col(column).asc_nulls_last();
    }

    /** A sort key: the named column, descending, with NULL first. */
    public static Column desc_nulls_first(String column) {
        return col(column).desc_nulls_first();
    }

    /** A sort key: the named column, descending, with NULL last. */
    public static Column desc_nulls_last(String column) {
        return col(column).desc_nulls_last();
    }

    /** A sort key: the named column, descending. */
    public static Column desc(String column) {
        return col(column).desc();
    }

    /** The number of values in a group that are not NULL; for {@code *}, of rows. */
    public static Column count(Column value) {
        return Column.call("count", value);
    }

    /** The number of values in a group that are not NULL; for {@code *}, of rows. */
    public static Column count(String column) {
        return count(col(column));
    }

    /** The number of different values, or combinations of values, in a group. */
    public static Column countDistinct(Column first, Column... more) {
        return distinct(
                "count", Stream.concat(Stream.of(first), Stream.of(more)).toArray(Column[]::new));
    }

    /** The number of different values, or combinations of values, in a group. */
    public static Column countDistinct(String first, String... more) {
        return distinct("count", Column.named(first, more));
    }

    /** The same as {@link #countDistinct(Column, Column...)}. */
    public static Column count_distinct(Column first, Column... more) {
        return countDistinct(first, more);
    }

    /** The different values of a group, joined as text. */
    public static Column listagg_distinct(Column value) {
        return distinct("listagg", value);
    }

    /** The different values of a group, joined as text with a constant between them. */
    public static Column listagg_distinct(Column value, Column delimiter) {
        return distinct("listagg", value, delimiter);
    }

    /** The sum of the different values of a group. */
    public static Column sum_distinct(Column value) {
        return distinct("sum", value);
    }

    private static Column distinct(String function, Column... arguments) {
        return new Column(new Expr.Call(function, Column.exprs(arguments), true, null, Origin.caller()));
    }

    /** A column function from a lambda of no arguments. */
    public static UserDefinedFunction udf(UDF0<?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of one argument. */
    public static UserDefinedFunction udf(UDF1<?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of two arguments. */
    public static UserDefinedFunction udf(UDF2<?, ?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of three arguments. */
    public static UserDefinedFunction udf(UDF3<?, ?, ?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of four arguments. */
    public static UserDefinedFunction udf(UDF4<?, ?, ?, ?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of five arguments. */
    public static UserDefinedFunction udf(UDF5<?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of six arguments. */
    public static UserDefinedFunction udf(UDF6<?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of seven arguments. */
    public static UserDefinedFunction udf(UDF7<?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of eight arguments. */
    public static UserDefinedFunction udf(UDF8<?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of nine arguments. */
    public static UserDefinedFunction udf(UDF9<?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** A column function from a lambda of ten arguments. */
    public static UserDefinedFunction udf(UDF10<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserDefinedFunction.of(function, result);
    }

    /** Calls a function that was registered with {@code Session.udf()}. */
    public static Column callUDF(String name, Column... arguments) {
        return call_function(name, arguments);
    }

    /** The same as {@link #callUDF}. */
    public static Column call_udf(String name, Column... arguments) {
        return callUDF(name, arguments);
    }
}
