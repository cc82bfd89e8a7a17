package dev.troupe.columnar.aggregate;

import static dev.troupe.columnar.aggregate.AggregateDefinition.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Signature;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds calls of aggregate functions, by Spark's rules in ANSI mode. */
public final class AggregateLibrary {
    private static final List<AggregateDefinition> DEFINITIONS = List.of(
            aggregate(
                    "count([x, ...])",
                    "The number of rows in which no argument is NULL; for *, of all rows.",
                    new Count()),
            aggregate("count_if(condition)", "The number of rows in which the condition is true.", new CountIf()),
            aggregate("sum(x)", "The sum.", new Sum(Reduction.SUM)),
            aggregate("try_sum(x)", "The sum, or NULL if it overflows.", new Sum(Reduction.TRY_SUM)),
            aggregate("avg(x)", "The mean.", new Average(Reduction.SUM)).alias("mean"),
            aggregate("try_avg(x)", "The mean, or NULL if it overflows.", new Average(Reduction.TRY_SUM)),
            aggregate("min(x)", "The least value.", new Extreme(Reduction.MIN, null)),
            aggregate("max(x)", "The greatest value.", new Extreme(Reduction.MAX, null)),
            aggregate("min_by(x, key)", "The value in the row with the least key.", Pick.MIN_BY),
            aggregate("max_by(x, key)", "The value in the row with the greatest key.", Pick.MAX_BY),
            aggregate(
                            "first(x[, ignoreNulls])",
                            "The value in the first row. Outside a window, rows have no fixed order.",
                            Pick.FIRST)
                    .alias("first_value"),
            aggregate(
                            "last(x[, ignoreNulls])",
                            "The value in the last row. Outside a window, rows have no fixed order.",
                            Pick.LAST)
                    .alias("last_value"),
            aggregate("any_value(x[, ignoreNulls])", "The value in some row.", Pick.FIRST),
            aggregate("collect_list(x)", "The values that are not NULL, as an array.", Collect.LIST)
                    .alias("array_agg"),
            aggregate("collect_set(x)", "The different values that are not NULL, as an array.", Collect.SET),
            aggregate(
                            "listagg(x[, delimiter])",
                            "The values that are not NULL, joined as text in the order of WITHIN GROUP (ORDER BY …).",
                            new ListAgg())
                    .alias("string_agg"),
            aggregate(
                    "approx_count_distinct(x[, error])",
                    "An estimate of the number of different values, with a relative error of 0.05 or this.",
                    new ApproximateCount()),
            aggregate(
                    "mode([x[, deterministic]])",
                    "The most frequent value; of several, the least, or the first by WITHIN GROUP (ORDER BY x).",
                    new Mode()),
            aggregate("median(x)", "The middle value, or the mean of the two.", Percentile.PLAIN),
            aggregate(
                    "percentile(x, fraction[, frequency])",
                    "The interpolated percentile, or an array of them for an array of fractions.",
                    Percentile.PLAIN),
            aggregate(
                    "percentile_cont(fraction)",
                    "The interpolated percentile of WITHIN GROUP (ORDER BY x).",
                    Percentile.CONTINUOUS),
            aggregate(
                    "percentile_disc(fraction)",
                    "The first value of WITHIN GROUP (ORDER BY x) that reaches the fraction.",
                    Percentile.DISCRETE),
            aggregate(
                            "percentile_approx(x, fraction[, accuracy])",
                            "The least value that reaches the fraction, or an array of them. It is exact.",
                            Percentile.APPROXIMATE)
                    .alias("approx_percentile"),
            aggregate(
                    "histogram_numeric(x, bins)",
                    "The centers x and heights y of so many bins that approximate the values.",
                    new Histogram()),
            aggregate("bit_and(x)", "The bits that are set in all values.", Bitwise.AND),
            aggregate("bit_or(x)", "The bits that are set in any value.", Bitwise.OR),
            aggregate("bit_xor(x)", "The bits that are set in an odd number of values.", Bitwise.XOR),
            aggregate("regr_count(y, x)", "The number of pairs without NULL.", new Count()),
            aggregate("regr_avgy(y, x)", "The mean of y, over pairs without NULL.", new PairAverage(0)),
            aggregate("regr_avgx(y, x)", "The mean of x, over pairs without NULL.", new PairAverage(1)),
            aggregate(
                            "bool_and(condition)",
                            "Whether all values are true.",
                            new Extreme(Reduction.MIN, Primitive.BOOLEAN))
                    .alias("every"),
            aggregate("bool_or(condition)", "Whether any value is true.", new Extreme(Reduction.MAX, Primitive.BOOLEAN))
                    .alias("any", "some"),
            aggregate("var_samp(x)", "The variance of a sample.", Statistic.VAR_SAMP)
                    .alias("variance"),
            aggregate("var_pop(x)", "The variance of a population.", Statistic.VAR_POP),
            aggregate("stddev_samp(x)", "The standard deviation of a sample.", Statistic.STDDEV_SAMP)
                    .alias("stddev", "std"),
            aggregate("stddev_pop(x)", "The standard deviation of a population.", Statistic.STDDEV_POP),
            aggregate("skewness(x)", "The skewness of a population.", Statistic.SKEWNESS),
            aggregate("kurtosis(x)", "The excess kurtosis of a population.", Statistic.KURTOSIS),
            aggregate("covar_samp(y, x)", "The covariance of a sample of pairs.", Statistic.COVAR_SAMP),
            aggregate("covar_pop(y, x)", "The covariance of a population of pairs.", Statistic.COVAR_POP),
            aggregate("corr(y, x)", "Pearson's coefficient of correlation.", Statistic.CORR),
            aggregate(
                    "regr_sxx(y, x)",
                    "The sum of the squared deviations of x, over pairs without NULL.",
                    Statistic.REGR_SXX),
            aggregate(
                    "regr_syy(y, x)",
                    "The sum of the squared deviations of y, over pairs without NULL.",
                    Statistic.REGR_SYY),
            aggregate("regr_sxy(y, x)", "The sum of the products of the deviations of x and y.", Statistic.REGR_SXY),
            aggregate("regr_slope(y, x)", "The slope of the least-squares line.", Statistic.REGR_SLOPE),
            aggregate(
                    "regr_intercept(y, x)", "Where the least-squares line meets the y axis.", Statistic.REGR_INTERCEPT),
            aggregate(
                    "regr_r2(y, x)", "The coefficient of determination of the least-squares line.", Statistic.REGR_R2));

    private static final Map<String, AggregateDefinition> FUNCTIONS = DEFINITIONS.stream()
            .flatMap(definition -> definition.signature().names().stream().map(name -> Map.entry(name, definition)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private AggregateLibrary() {}

    public static List<Signature> signatures() {
        return DEFINITIONS.stream().map(AggregateDefinition::signature).toList();
    }

    /** The lower-case names of all aggregate functions. */
    public static Set<String> names() {
        return FUNCTIONS.keySet();
    }

    /** Whether Spark allows the call over a window only if that is the whole partition. */
    public static boolean needsWholePartition(AggregateCall call) {
        AggregateFunction function = function(call.function());
        return function == Percentile.CONTINUOUS
                || function == Percentile.DISCRETE
                || call.function().equals("median")
                || (function instanceof ListAgg && call.arguments().size() > 2);
    }

    /**
     * Checks and coerces the arguments of one of {@link #names}. {@code count(*)} has none. The keys of WITHIN GROUP
     * follow them, each as a call of {@code sort_key(x, ascending, nullsFirst)}.
     */
    public static AggregateCall bind(
            String name, List<Expression> arguments, boolean distinct, Expression filter, CallContext context) {
        if (name.equals(UserAggregate.NAME)) {
            return UserAggregate.bind(arguments, distinct, filter, context);
        }
        AggregateFunction function = function(name);
        List<Call> order = arguments.stream()
                .flatMap(argument ->
                        argument instanceof Call key && key.function().equals("sort_key")
                                ? Stream.of(key)
                                : Stream.empty())
                .toList();
        Arguments written =
                new Arguments(name, arguments.subList(0, arguments.size() - order.size()), order, distinct, context);
        if (!order.isEmpty() && !function.takesOrder()) {
            throw written.invalid("`" + name + "` does not take WITHIN GROUP.");
        }
        definition(name).signature().checkCount(name, written.values().size(), context.origin());
        List<Expression> coerced = function.coerce(written);
        return new AggregateCall(name, coerced, distinct, filter, function.resultType(coerced), context.origin());
    }

    /** What must be kept for each group in order to compute {@code call}. Calls with equal states can share them. */
    public static List<State> states(AggregateCall call) {
        return function(call.function()).states(call);
    }

    /** The value of {@code call}, given the final values of its {@link #states}. */
    public static Expression result(AggregateCall call, List<? extends Expression> states) {
        return function(call.function()).result(call, states);
    }

    /** The columns in which a partial aggregation passes on its state for this call. */
    public static List<DataType> stateTypes(AggregateCall call) {
        return states(call).stream().map(State::partialType).toList();
    }

    /** What the call gives for no rows. If that is not NULL, it never gives NULL. */
    public static Literal emptyResult(AggregateCall call) {
        return function(call.function()).emptyResult(call);
    }

    private static AggregateFunction function(String name) {
        return name.equals(UserAggregate.NAME)
                ? UserAggregate.INSTANCE
                : definition(name).function();
    }

    private static AggregateDefinition definition(String name) {
        return Objects.requireNonNull(FUNCTIONS.get(name), name);
    }
}
