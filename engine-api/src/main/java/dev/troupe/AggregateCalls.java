package dev.troupe;

/** The part of {@link functions} for aggregates. The parts extend one another, so that one import brings in all. */
abstract class AggregateCalls extends CollectionCalls {
    /** Whether any value is true. */
    public static Column any(Column condition) {
        return Column.call("any", condition);
    }

    /** The value in some row. */
    public static Column any_value(Column x) {
        return Column.call("any_value", x);
    }

    /** The value in some row. */
    public static Column any_value(Column x, Column ignoreNulls) {
        return Column.call("any_value", x, ignoreNulls);
    }

    /** An estimate of the number of different values, with a relative error of 0.05 or this. */
    public static Column approx_count_distinct(Column x) {
        return Column.call("approx_count_distinct", x);
    }

    /** An estimate of the number of different values, with a relative error of 0.05 or this. The column is given by name. */
    public static Column approx_count_distinct(String x) {
        return Column.call("approx_count_distinct", functions.col(x));
    }

    /** An estimate of the number of different values, with a relative error of 0.05 or this. */
    public static Column approx_count_distinct(Column x, double error) {
        return Column.call("approx_count_distinct", x, error);
    }

    /** An estimate of the number of different values, with a relative error of 0.05 or this. The column is given by name. */
    public static Column approx_count_distinct(String x, double error) {
        return Column.call("approx_count_distinct", functions.col(x), error);
    }

    /** The least value that reaches the fraction, or an array of them. It is exact. */
    public static Column approx_percentile(Column x, Column fraction, Column accuracy) {
        return Column.call("approx_percentile", x, fraction, accuracy);
    }

    /** The values that are not NULL, as an array. */
    public static Column array_agg(Column x) {
        return Column.call("array_agg", x);
    }

    /** The mean. */
    public static Column avg(Column x) {
        return Column.call("avg", x);
    }

    /** The mean. The column is given by name. */
    public static Column avg(String x) {
        return Column.call("avg", functions.col(x));
    }

    /** The bits that are set in all values. */
    public static Column bit_and(Column x) {
        return Column.call("bit_and", x);
    }

    /** The bits that are set in any value. */
    public static Column bit_or(Column x) {
        return Column.call("bit_or", x);
    }

    /** The bits that are set in an odd number of values. */
    public static Column bit_xor(Column x) {
        return Column.call("bit_xor", x);
    }

    /** Whether all values are true. */
    public static Column bool_and(Column condition) {
        return Column.call("bool_and", condition);
    }

    /** Whether any value is true. */
    public static Column bool_or(Column condition) {
        return Column.call("bool_or", condition);
    }

    /** The values that are not NULL, as an array. */
    public static Column collect_list(Column x) {
        return Column.call("collect_list", x);
    }

    /** The values that are not NULL, as an array. The column is given by name. */
    public static Column collect_list(String x) {
        return Column.call("collect_list", functions.col(x));
    }

    /** The different values that are not NULL, as an array. */
    public static Column collect_set(Column x) {
        return Column.call("collect_set", x);
    }

    /** The different values that are not NULL, as an array. The column is given by name. */
    public static Column collect_set(String x) {
        return Column.call("collect_set", functions.col(x));
    }

    /** Pearson's coefficient of correlation. */
    public static Column corr(Column y, Column x) {
        return Column.call("corr", y, x);
    }

    /** Pearson's coefficient of correlation. Columns are given by name. */
    public static Column corr(String y, String x) {
        return Column.call("corr", functions.col(y), functions.col(x));
    }

    /** The number of rows in which the condition is true. */
    public static Column count_if(Column condition) {
        return Column.call("count_if", condition);
    }

    /** The covariance of a population of pairs. */
    public static Column covar_pop(Column y, Column x) {
        return Column.call("covar_pop", y, x);
    }

    /** The covariance of a population of pairs. Columns are given by name. */
    public static Column covar_pop(String y, String x) {
        return Column.call("covar_pop", functions.col(y), functions.col(x));
    }

    /** The covariance of a sample of pairs. */
    public static Column covar_samp(Column y, Column x) {
        return Column.call("covar_samp", y, x);
    }

    /** The covariance of a sample of pairs. Columns are given by name. */
    public static Column covar_samp(String y, String x) {
        return Column.call("covar_samp", functions.col(y), functions.col(x));
    }

    /** Whether all values are true. */
    public static Column every(Column condition) {
        return Column.call("every", condition);
    }

    /** The value in the first row. Outside a window, rows have no fixed order. */
    public static Column first(Column x) {
        return Column.call("first", x);
    }

    /** The value in the first row. Outside a window, rows have no fixed order. The column is given by name. */
    public static Column first(String x) {
        return Column.call("first", functions.col(x));
    }

    /** The value in the first row. Outside a window, rows have no fixed order. */
    public static Column first(Column x, boolean ignoreNulls) {
        return Column.call("first", x, ignoreNulls);
    }

    /** The value in the first row. Outside a window, rows have no fixed order. The column is given by name. */
    public static Column first(String x, boolean ignoreNulls) {
        return Column.call("first", functions.col(x), ignoreNulls);
    }

    /** The value in the first row. Outside a window, rows have no fixed order. */
    public static Column first_value(Column x) {
        return Column.call("first_value", x);
    }

    /** The value in the first row. Outside a window, rows have no fixed order. */
    public static Column first_value(Column x, Column ignoreNulls) {
        return Column.call("first_value", x, ignoreNulls);
    }

    /** 1 if the key is left out of the row's grouping set, and otherwise 0. */
    public static Column grouping(Column key) {
        return Column.call("grouping", key);
    }

    /** 1 if the key is left out of the row's grouping set, and otherwise 0. The column is given by name. */
    public static Column grouping(String key) {
        return Column.call("grouping", functions.col(key));
    }

    /** The keys that are left out of the row's grouping set, as bits. */
    public static Column grouping_id(Column... values) {
        return Column.call("grouping_id", (Object[]) values);
    }

    /** The keys that are left out of the row's grouping set, as bits. Columns are given by name. */
    public static Column grouping_id(String key, String... more) {
        return Column.call("grouping_id", (Object[]) Column.named(key, more));
    }

    /** The centers x and heights y of so many bins that approximate the values. */
    public static Column histogram_numeric(Column x, Column bins) {
        return Column.call("histogram_numeric", x, bins);
    }

    /** The excess kurtosis of a population. */
    public static Column kurtosis(Column x) {
        return Column.call("kurtosis", x);
    }

    /** The excess kurtosis of a population. The column is given by name. */
    public static Column kurtosis(String x) {
        return Column.call("kurtosis", functions.col(x));
    }

    /** The value in the last row. Outside a window, rows have no fixed order. */
    public static Column last(Column x) {
        return Column.call("last", x);
    }

    /** The value in the last row. Outside a window, rows have no fixed order. The column is given by name. */
    public static Column last(String x) {
        return Column.call("last", functions.col(x));
    }

    /** The value in the last row. Outside a window, rows have no fixed order. */
    public static Column last(Column x, boolean ignoreNulls) {
        return Column.call("last", x, ignoreNulls);
    }

    /** The value in the last row. Outside a window, rows have no fixed order. The column is given by name. */
    public static Column last(String x, boolean ignoreNulls) {
        return Column.call("last", functions.col(x), ignoreNulls);
    }

    /** The value in the last row. Outside a window, rows have no fixed order. */
    public static Column last_value(Column x) {
        return Column.call("last_value", x);
    }

    /** The value in the last row. Outside a window, rows have no fixed order. */
    public static Column last_value(Column x, Column ignoreNulls) {
        return Column.call("last_value", x, ignoreNulls);
    }

    /** The values that are not NULL, joined as text. */
    public static Column listagg(Column x) {
        return Column.call("listagg", x);
    }

    /** The values that are not NULL, joined as text. */
    public static Column listagg(Column x, Column delimiter) {
        return Column.call("listagg", x, delimiter);
    }

    /** The greatest value. */
    public static Column max(Column x) {
        return Column.call("max", x);
    }

    /** The greatest value. The column is given by name. */
    public static Column max(String x) {
        return Column.call("max", functions.col(x));
    }

    /** The value in the row with the greatest key. */
    public static Column max_by(Column x, Column key) {
        return Column.call("max_by", x, key);
    }

    /** The mean. */
    public static Column mean(Column x) {
        return Column.call("avg", x);
    }

    /** The mean. The column is given by name. */
    public static Column mean(String x) {
        return Column.call("avg", functions.col(x));
    }

    /** The middle value, or the mean of the two. */
    public static Column median(Column x) {
        return Column.call("median", x);
    }

    /** The least value. */
    public static Column min(Column x) {
        return Column.call("min", x);
    }

    /** The least value. The column is given by name. */
    public static Column min(String x) {
        return Column.call("min", functions.col(x));
    }

    /** The value in the row with the least key. */
    public static Column min_by(Column x, Column key) {
        return Column.call("min_by", x, key);
    }

    /** The most frequent value; of several, the least. */
    public static Column mode(Column x) {
        return Column.call("mode", x);
    }

    /** The most frequent value; of several, the least. */
    public static Column mode(Column x, boolean deterministic) {
        return Column.call("mode", x, deterministic);
    }

    /** The interpolated percentile, or an array of them for an array of fractions. */
    public static Column percentile(Column x, Column fraction) {
        return Column.call("percentile", x, fraction);
    }

    /** The interpolated percentile, or an array of them for an array of fractions. */
    public static Column percentile(Column x, Column fraction, Column frequency) {
        return Column.call("percentile", x, fraction, frequency);
    }

    /** The least value that reaches the fraction, or an array of them. It is exact. */
    public static Column percentile_approx(Column x, Column fraction, Column accuracy) {
        return Column.call("percentile_approx", x, fraction, accuracy);
    }

    /** The mean of x, over pairs without NULL. */
    public static Column regr_avgx(Column y, Column x) {
        return Column.call("regr_avgx", y, x);
    }

    /** The mean of y, over pairs without NULL. */
    public static Column regr_avgy(Column y, Column x) {
        return Column.call("regr_avgy", y, x);
    }

    /** The number of pairs without NULL. */
    public static Column regr_count(Column y, Column x) {
        return Column.call("regr_count", y, x);
    }

    /** Where the least-squares line meets the y axis. */
    public static Column regr_intercept(Column y, Column x) {
        return Column.call("regr_intercept", y, x);
    }

    /** The coefficient of determination of the least-squares line. */
    public static Column regr_r2(Column y, Column x) {
        return Column.call("regr_r2", y, x);
    }

    /** The slope of the least-squares line. */
    public static Column regr_slope(Column y, Column x) {
        return Column.call("regr_slope", y, x);
    }

    /** The sum of the squared deviations of x, over pairs without NULL. */
    public static Column regr_sxx(Column y, Column x) {
        return Column.call("regr_sxx", y, x);
    }

    /** The sum of the products of the deviations of x and y. */
    public static Column regr_sxy(Column y, Column x) {
        return Column.call("regr_sxy", y, x);
    }

    /** The sum of the squared deviations of y, over pairs without NULL. */
    public static Column regr_syy(Column y, Column x) {
        return Column.call("regr_syy", y, x);
    }

    /** The skewness of a population. */
    public static Column skewness(Column x) {
        return Column.call("skewness", x);
    }

    /** The skewness of a population. The column is given by name. */
    public static Column skewness(String x) {
        return Column.call("skewness", functions.col(x));
    }

    /** Whether any value is true. */
    public static Column some(Column condition) {
        return Column.call("some", condition);
    }

    /** The standard deviation of a sample. */
    public static Column std(Column x) {
        return Column.call("std", x);
    }

    /** The standard deviation of a sample. */
    public static Column stddev(Column x) {
        return Column.call("stddev", x);
    }

    /** The standard deviation of a sample. The column is given by name. */
    public static Column stddev(String x) {
        return Column.call("stddev", functions.col(x));
    }

    /** The standard deviation of a population. */
    public static Column stddev_pop(Column x) {
        return Column.call("stddev_pop", x);
    }

    /** The standard deviation of a population. The column is given by name. */
    public static Column stddev_pop(String x) {
        return Column.call("stddev_pop", functions.col(x));
    }

    /** The standard deviation of a sample. */
    public static Column stddev_samp(Column x) {
        return Column.call("stddev_samp", x);
    }

    /** The standard deviation of a sample. The column is given by name. */
    public static Column stddev_samp(String x) {
        return Column.call("stddev_samp", functions.col(x));
    }

    /** The values that are not NULL, joined as text. */
    public static Column string_agg(Column x) {
        return Column.call("string_agg", x);
    }

    /** The values that are not NULL, joined as text. */
    public static Column string_agg(Column x, Column delimiter) {
        return Column.call("string_agg", x, delimiter);
    }

    /** The sum. */
    public static Column sum(Column x) {
        return Column.call("sum", x);
    }

    /** The sum. The column is given by name. */
    public static Column sum(String x) {
        return Column.call("sum", functions.col(x));
    }

    /** The mean, or NULL if it overflows. */
    public static Column try_avg(Column x) {
        return Column.call("try_avg", x);
    }

    /** The sum, or NULL if it overflows. */
    public static Column try_sum(Column x) {
        return Column.call("try_sum", x);
    }

    /** The variance of a population. */
    public static Column var_pop(Column x) {
        return Column.call("var_pop", x);
    }

    /** The variance of a population. The column is given by name. */
    public static Column var_pop(String x) {
        return Column.call("var_pop", functions.col(x));
    }

    /** The variance of a sample. */
    public static Column var_samp(Column x) {
        return Column.call("var_samp", x);
    }

    /** The variance of a sample. The column is given by name. */
    public static Column var_samp(String x) {
        return Column.call("var_samp", functions.col(x));
    }

    /** The variance of a sample. */
    public static Column variance(Column x) {
        return Column.call("variance", x);
    }

    /** The variance of a sample. The column is given by name. */
    public static Column variance(String x) {
        return Column.call("variance", functions.col(x));
    }
}
