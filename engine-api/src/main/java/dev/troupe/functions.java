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
public final class functions {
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

    /** The sum of a group. */
    public static Column sum(Column value) {
        return Column.call("sum", value);
    }

    /** The sum of a group. */
    public static Column sum(String column) {
        return sum(col(column));
    }

    /** The average of a group. */
    public static Column avg(Column value) {
        return Column.call("avg", value);
    }

    /** The average of a group. */
    public static Column avg(String column) {
        return avg(col(column));
    }

    /** The average of a group. */
    public static Column mean(Column value) {
        return Column.call("avg", value);
    }

    /** The average of a group. */
    public static Column mean(String column) {
        return mean(col(column));
    }

    /** The least value of a group. */
    public static Column min(Column value) {
        return Column.call("min", value);
    }

    /** The least value of a group. */
    public static Column min(String column) {
        return min(col(column));
    }

    /** The greatest value of a group. */
    public static Column max(Column value) {
        return Column.call("max", value);
    }

    /** The greatest value of a group. */
    public static Column max(String column) {
        return max(col(column));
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

    /** The sum of the different values of a group. */
    public static Column sum_distinct(Column value) {
        return distinct("sum", value);
    }

    /** The number of rows in a group for which the condition is true. */
    public static Column count_if(Column value) {
        return Column.call("count_if", value);
    }

    /** Whether all values of a group are true. */
    public static Column bool_and(Column value) {
        return Column.call("bool_and", value);
    }

    /** Whether any value of a group is true. */
    public static Column bool_or(Column value) {
        return Column.call("bool_or", value);
    }

    /** The opposite of a condition. */
    public static Column not(Column value) {
        return Column.call("not", value);
    }

    /** Whether the value is NULL. */
    public static Column isnull(Column value) {
        return Column.call("isnull", value);
    }

    /** Whether the value is NaN. */
    public static Column isnan(Column value) {
        return Column.call("isnan", value);
    }

    /** The number with its sign changed. */
    public static Column negative(Column value) {
        return Column.call("negative", value);
    }

    /** The number without its sign. */
    public static Column abs(Column value) {
        return Column.call("abs", value);
    }

    /** The nearest whole number; a half goes away from zero. */
    public static Column round(Column value) {
        return Column.call("round", value);
    }

    /** The largest whole number that is not above the value. */
    public static Column floor(Column value) {
        return Column.call("floor", value);
    }

    /** The smallest whole number that is not below the value. */
    public static Column ceil(Column value) {
        return Column.call("ceil", value);
    }

    /** The square root. */
    public static Column sqrt(Column value) {
        return Column.call("sqrt", value);
    }

    /** Euler's number raised to the value. */
    public static Column exp(Column value) {
        return Column.call("exp", value);
    }

    /** The natural logarithm. */
    public static Column ln(Column value) {
        return Column.call("ln", value);
    }

    /** The number of characters. */
    public static Column length(Column value) {
        return Column.call("length", value);
    }

    /** The string in upper case. */
    public static Column upper(Column value) {
        return Column.call("upper", value);
    }

    /** The string in lower case. */
    public static Column lower(Column value) {
        return Column.call("lower", value);
    }

    /** The string without spaces at either end. */
    public static Column trim(Column value) {
        return Column.call("trim", value);
    }

    /** The string without spaces at its start. */
    public static Column ltrim(Column value) {
        return Column.call("ltrim", value);
    }

    /** The string without spaces at its end. */
    public static Column rtrim(Column value) {
        return Column.call("rtrim", value);
    }

    /** The year of a date. */
    public static Column year(Column value) {
        return Column.call("year", value);
    }

    /** The quarter of a date, from 1 to 4. */
    public static Column quarter(Column value) {
        return Column.call("quarter", value);
    }

    /** The month of a date, from 1 to 12. */
    public static Column month(Column value) {
        return Column.call("month", value);
    }

    /** The day of the month. */
    public static Column dayofmonth(Column value) {
        return Column.call("dayofmonth", value);
    }

    /** The day of the week, from 1 for Sunday to 7 for Saturday. */
    public static Column dayofweek(Column value) {
        return Column.call("dayofweek", value);
    }

    /** The day of the year. */
    public static Column dayofyear(Column value) {
        return Column.call("dayofyear", value);
    }

    /** The hour of a timestamp. */
    public static Column hour(Column value) {
        return Column.call("hour", value);
    }

    /** The minute of a timestamp. */
    public static Column minute(Column value) {
        return Column.call("minute", value);
    }

    /** The second of a timestamp. */
    public static Column second(Column value) {
        return Column.call("second", value);
    }

    /** The last day of the date's month. */
    public static Column last_day(Column value) {
        return Column.call("last_day", value);
    }

    /** The value as a date. */
    public static Column to_date(Column value) {
        return Column.call("to_date", value);
    }

    /** The first value that is not NULL. */
    public static Column coalesce(Column... values) {
        return call_function("coalesce", values);
    }

    /** The greatest of the values that are not NULL. */
    public static Column greatest(Column... values) {
        return call_function("greatest", values);
    }

    /** The least of the values that are not NULL. */
    public static Column least(Column... values) {
        return call_function("least", values);
    }

    /** The strings end to end; NULL if any is. */
    public static Column concat(Column... values) {
        return call_function("concat", values);
    }

    /** The strings that are not NULL, with {@code separator} between them. */
    public static Column concat_ws(String separator, Column... values) {
        return Column.call(
                "concat_ws",
                Stream.concat(Stream.of(separator), Stream.of(values)).toArray());
    }

    /** NULL if the values are equal, and otherwise the first. */
    public static Column nullif(Column value, Column other) {
        return Column.call("nullif", value, other);
    }

    /** The number rounded to {@code scale} digits after the point; a half goes away from zero. */
    public static Column round(Column value, int scale) {
        return Column.call("round", value, scale);
    }

    /** The base raised to the exponent. */
    public static Column pow(Column base, Column exponent) {
        return Column.call("pow", base, exponent);
    }

    /** The base raised to the exponent. */
    public static Column pow(Column base, double exponent) {
        return Column.call("pow", base, exponent);
    }

    /** The remainder, never negative for a positive divisor. */
    public static Column pmod(Column dividend, Column divisor) {
        return Column.call("pmod", dividend, divisor);
    }

    /** Part of the string. Positions count from 1. */
    public static Column substring(Column value, int start, int length) {
        return Column.call("substring", value, start, length);
    }

    /** Where {@code part} first stands in the string, from 1; or 0. */
    public static Column instr(Column value, String part) {
        return Column.call("instr", value, part);
    }

    /** The string with each occurrence of {@code search} replaced. */
    public static Column replace(Column value, Column search, Column replacement) {
        return Column.call("replace", value, search, replacement);
    }

    /** The string cut, or padded at its start, to {@code length} characters. */
    public static Column lpad(Column value, int length, String pad) {
        return Column.call("lpad", value, length, pad);
    }

    /** The string cut, or padded at its end, to {@code length} characters. */
    public static Column rpad(Column value, int length, String pad) {
        return Column.call("rpad", value, length, pad);
    }

    /** The date so many days later. */
    public static Column date_add(Column date, int days) {
        return Column.call("date_add", date, days);
    }

    /** The date so many days earlier. */
    public static Column date_sub(Column date, int days) {
        return Column.call("date_sub", date, days);
    }

    /** The date so many months later. */
    public static Column add_months(Column date, int months) {
        return Column.call("add_months", date, months);
    }

    /** The number of days from {@code start} to {@code end}. */
    public static Column datediff(Column end, Column start) {
        return Column.call("datediff", end, start);
    }

    /** The first day of the date's year, quarter, month or week. */
    public static Column trunc(Column date, String unit) {
        return Column.call("trunc", date, unit);
    }

    /** The date on which the query starts. */
    public static Column current_date() {
        return Column.call("current_date");
    }

    /** The moment at which the query starts. */
    public static Column current_timestamp() {
        return Column.call("current_timestamp");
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
