package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.types.DataType;
import dev.troupe.udf.Aggregator;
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
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@link Column}s, with the names of Spark's {@code functions}. Meant to be imported statically. Any other
 * function of SQL is reached through {@link #call_function} or {@link #expr}.
 */
public final class functions extends WindowCalls {
    private functions() {}

    /** The same rows, with the hint that a join should copy them to every node. */
    public static DataFrame broadcast(DataFrame rows) {
        return rows.hint("broadcast");
    }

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

    /** The result of {@code f} for each element of an array. */
    public static Column transform(Column array, Function<Column, Column> f) {
        return Column.call("transform", array, Lambdas.of(f));
    }

    /** The result of {@code f} for each element of an array and its index from 0. */
    public static Column transform(Column array, BiFunction<Column, Column, Column> f) {
        return Column.call("transform", array, Lambdas.of(f));
    }

    /** The elements that pass a test. */
    public static Column filter(Column array, Function<Column, Column> test) {
        return Column.call("filter", array, Lambdas.of(test));
    }

    /** The elements that pass a test of them and their index from 0. */
    public static Column filter(Column array, BiFunction<Column, Column, Column> test) {
        return Column.call("filter", array, Lambdas.of(test));
    }

    /** Whether some element passes a test. */
    public static Column exists(Column array, Function<Column, Column> test) {
        return Column.call("exists", array, Lambdas.of(test));
    }

    /** Whether all elements pass a test. */
    public static Column forall(Column array, Function<Column, Column> test) {
        return Column.call("forall", array, Lambdas.of(test));
    }

    /** The elements, folded into {@code start} one by one. */
    public static Column aggregate(Column array, Column start, BiFunction<Column, Column, Column> merge) {
        return Column.call("aggregate", array, start, Lambdas.of(merge));
    }

    /** What {@code finish} makes of the elements folded into {@code start}. */
    public static Column aggregate(
            Column array, Column start, BiFunction<Column, Column, Column> merge, Function<Column, Column> finish) {
        return Column.call("aggregate", array, start, Lambdas.of(merge), Lambdas.of(finish));
    }

    /** The same as {@link #aggregate(Column, Column, BiFunction)}. */
    public static Column reduce(Column array, Column start, BiFunction<Column, Column, Column> merge) {
        return aggregate(array, start, merge);
    }

    /** The same as {@link #aggregate(Column, Column, BiFunction, Function)}. */
    public static Column reduce(
            Column array, Column start, BiFunction<Column, Column, Column> merge, Function<Column, Column> finish) {
        return aggregate(array, start, merge, finish);
    }

    /** The result of {@code f} for the elements at each index of two arrays. */
    public static Column zip_with(Column left, Column right, BiFunction<Column, Column, Column> f) {
        return Column.call("zip_with", left, right, Lambdas.of(f));
    }

    /** The array in the order of a comparator, which gives a negative, zero or positive {@code INT}. */
    public static Column array_sort(Column array, BiFunction<Column, Column, Column> comparator) {
        return Column.call("array_sort", array, Lambdas.of(comparator));
    }

    /** The entries whose key and value pass a test. */
    public static Column map_filter(Column map, BiFunction<Column, Column, Column> test) {
        return Column.call("map_filter", map, Lambdas.of(test));
    }

    /** The map with new keys, each made from a key and its value. */
    public static Column transform_keys(Column map, BiFunction<Column, Column, Column> f) {
        return Column.call("transform_keys", map, Lambdas.of(f));
    }

    /** The map with new values, each made from a key and its value. */
    public static Column transform_values(Column map, BiFunction<Column, Column, Column> f) {
        return Column.call("transform_values", map, Lambdas.of(f));
    }

    /** Makes one value of a key and its values in two maps. */
    public interface EntryMerger {
        /** Either value is NULL where its map lacks the key. */
        Column apply(Column key, Column left, Column right);
    }

    /** The result of {@code f} under each key of either map. */
    public static Column map_zip_with(Column left, Column right, EntryMerger f) {
        return Column.call(
                "map_zip_with", left, right, Lambdas.of(3, all -> f.apply(all.get(0), all.get(1), all.get(2))));
    }

    /** A row for each element of an array, or each entry of a map. */
    public static Column explode(Column values) {
        return Column.call("explode", values);
    }

    /** Like {@link #explode}, with a row of NULLs in place of none. */
    public static Column explode_outer(Column values) {
        return Column.call("explode_outer", values);
    }

    /** A row for each element of an array, or each entry of a map, with its position from 0. */
    public static Column posexplode(Column values) {
        return Column.call("posexplode", values);
    }

    /** Like {@link #posexplode}, with a row of NULLs in place of none. */
    public static Column posexplode_outer(Column values) {
        return Column.call("posexplode_outer", values);
    }

    /** A row for each struct of an array, with a column for each field. */
    public static Column inline(Column values) {
        return Column.call("inline", values);
    }

    /** Like {@link #inline}, with a row of NULLs in place of none. */
    public static Column inline_outer(Column values) {
        return Column.call("inline_outer", values);
    }

    /** The values after the first, dealt into as many rows as the first says. */
    public static Column stack(Column... values) {
        return Column.call("stack", (Object[]) values);
    }

    /** One row with the named fields of a JSON object, as text. */
    public static Column json_tuple(Column json, String... names) {
        return Column.call(
                "json_tuple", Stream.concat(Stream.of(json), Stream.of(names)).toArray());
    }

    /** JSON text as a value of the type that a constant string names. */
    public static Column from_json(Column json, Column schema) {
        return Column.call("from_json", json, schema);
    }

    /** A struct, array or map as JSON. */
    public static Column to_json(Column value) {
        return Column.call("to_json", value);
    }

    /** A struct, array or map as JSON, written with Spark's options. */
    public static Column to_json(Column value, Map<String, String> options) {
        return options.isEmpty() ? to_json(value) : Column.call("to_json", value, options);
    }

    /** The type of a JSON text, as {@code from_json} takes it. */
    public static Column schema_of_json(String json) {
        return Column.call("schema_of_json", json);
    }

    /** The type of a constant JSON text, as {@code from_json} takes it. */
    public static Column schema_of_json(Column json) {
        return Column.call("schema_of_json", json);
    }

    /** The pieces between the matches of a regular expression. */
    public static Column split(Column text, String pattern) {
        return Column.call("split", text, pattern);
    }

    /** At most {@code limit} pieces between the matches of a regular expression. */
    public static Column split(Column text, String pattern, int limit) {
        return Column.call("split", text, pattern, limit);
    }

    /** The pieces between the matches of a regular expression. */
    public static Column split(Column text, Column pattern) {
        return Column.call("split", text, pattern);
    }

    /** A map of pairs such as {@code a:1,b:2}. */
    public static Column str_to_map(Column text) {
        return Column.call("str_to_map", text);
    }

    /** A map of pairs, which two regular expressions take apart. */
    public static Column str_to_map(Column text, Column pairPattern, Column keyPattern) {
        return Column.call("str_to_map", text, pairPattern, keyPattern);
    }

    /** The elements that are not NULL, with the separator between them. */
    public static Column array_join(Column array, String separator) {
        return Column.call("array_join", array, separator);
    }

    /** The elements, with the separator between them and a text for NULL. */
    public static Column array_join(Column array, String separator, String nullText) {
        return Column.call("array_join", array, separator, nullText);
    }

    /** The characters of a text, or the elements of an array, in reverse order. */
    public static Column reverse(Column value) {
        return Column.call("reverse", value);
    }

    /** JSON text as a value of a struct, array or map type. */
    public static Column from_json(Column json, DataType schema) {
        return Column.call("from_json", json, schema.sql());
    }

    /** JSON text as a value of a struct, array or map type, read with Spark's options. */
    public static Column from_json(Column json, DataType schema, Map<String, String> options) {
        return options.isEmpty() ? from_json(json, schema) : Column.call("from_json", json, schema.sql(), options);
    }

    /** An aggregate function from the user's own code. */
    public static UserDefinedFunction udaf(Aggregator<?, ?, ?> aggregator) {
        AggregatorFolder folder = new AggregatorFolder(aggregator);
        return UserDefinedFunction.of(folder, folder.resultType());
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
