package dev.troupe.columnar.aggregate;

import static dev.troupe.columnar.aggregate.AggregateDefinition.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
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

/** Binds calls of aggregate functions, by Spark's rules in ANSI mode. */
public final class AggregateLibrary {
    private static final List<AggregateDefinition> DEFINITIONS = List.of(
            aggregate(
                    "count([x, ...])",
                    "The number of rows in which no argument is NULL; for *, of all rows.",
                    new Count()),
            aggregate("count_if(condition)", "The number of rows in which the condition is true.", new CountIf()),
            aggregate("sum(x)", "The sum.", new Sum()),
            aggregate("avg(x)", "The mean.", new Average()).alias("mean"),
            aggregate("min(x)", "The least value.", new Extreme(Reduction.MIN, null)),
            aggregate("max(x)", "The greatest value.", new Extreme(Reduction.MAX, null)),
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

    /** Checks and coerces the arguments of one of {@link #names}. {@code count(*)} has none. */
    public static AggregateCall bind(
            String name, List<Expression> arguments, boolean distinct, Expression filter, CallContext context) {
        definition(name).signature().checkCount(name, arguments.size(), context.origin());
        AggregateFunction function = function(name);
        List<Expression> coerced = function.coerce(new AggregateFunction.Arguments(name, arguments, context));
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
        return definition(name).function();
    }

    private static AggregateDefinition definition(String name) {
        return Objects.requireNonNull(FUNCTIONS.get(name), name);
    }
}
