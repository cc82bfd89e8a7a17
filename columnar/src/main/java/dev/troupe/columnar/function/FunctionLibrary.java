package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Lambda;
import dev.troupe.columnar.function.codec.EncodingFunctions;
import dev.troupe.columnar.function.codec.HashFunctions;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.nested.AccessFunctions;
import dev.troupe.columnar.function.nested.ArrayFunctions;
import dev.troupe.columnar.function.nested.Generators;
import dev.troupe.columnar.function.nested.JsonConversions;
import dev.troupe.columnar.function.nested.LambdaFunctions;
import dev.troupe.columnar.function.nested.MapFunctions;
import dev.troupe.columnar.function.nested.SetFunctions;
import dev.troupe.columnar.function.number.BitFunctions;
import dev.troupe.columnar.function.number.FormatFunctions;
import dev.troupe.columnar.function.number.RealFunctions;
import dev.troupe.columnar.function.text.CharacterFunctions;
import dev.troupe.columnar.function.text.JsonFunctions;
import dev.troupe.columnar.function.text.PieceFunctions;
import dev.troupe.columnar.function.text.RegexFunctions;
import dev.troupe.columnar.function.text.SplitFunctions;
import dev.troupe.columnar.function.text.UrlFunctions;
import dev.troupe.columnar.function.time.CalendarFunctions;
import dev.troupe.columnar.function.time.PatternFunctions;
import dev.troupe.columnar.function.time.ZoneFunctions;
import dev.troupe.text.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Binds calls of scalar functions and operators, by Spark's rules in ANSI mode. */
public final class FunctionLibrary {
    private static final List<Map.Entry<Family, List<Definition>>> FAMILIES = List.of(
            Map.entry(Family.OPERATOR, ArithmeticOperators.definitions()),
            Map.entry(Family.OPERATOR, Predicates.definitions()),
            Map.entry(Family.MATH, TryFunctions.definitions()),
            Map.entry(Family.CONDITIONAL, ConditionalFunctions.definitions()),
            Map.entry(Family.MATH, MathFunctions.definitions()),
            Map.entry(Family.MATH, RealFunctions.definitions()),
            Map.entry(Family.BIT, BitFunctions.definitions()),
            Map.entry(Family.STRING, StringFunctions.definitions()),
            Map.entry(Family.STRING, PieceFunctions.definitions()),
            Map.entry(Family.STRING, CharacterFunctions.definitions()),
            Map.entry(Family.SEARCH, SearchFunctions.definitions()),
            Map.entry(Family.SEARCH, RegexFunctions.definitions()),
            Map.entry(Family.DATETIME, DateFunctions.definitions()),
            Map.entry(Family.DATETIME, CalendarFunctions.definitions()),
            Map.entry(Family.DATETIME, PatternFunctions.definitions()),
            Map.entry(Family.DATETIME, ZoneFunctions.definitions()),
            Map.entry(Family.CONVERSION, TypeFunctions.definitions()),
            Map.entry(Family.CONVERSION, FormatFunctions.definitions()),
            Map.entry(Family.HASH, HashFunctions.definitions()),
            Map.entry(Family.HASH, EncodingFunctions.definitions()),
            Map.entry(Family.JSON, JsonFunctions.definitions()),
            Map.entry(Family.JSON, JsonConversions.definitions()),
            Map.entry(Family.STRING, SplitFunctions.definitions()),
            Map.entry(Family.URL, UrlFunctions.definitions()),
            Map.entry(Family.COLLECTION, AccessFunctions.definitions()),
            Map.entry(Family.COLLECTION, ArrayFunctions.definitions()),
            Map.entry(Family.COLLECTION, SetFunctions.definitions()),
            Map.entry(Family.COLLECTION, MapFunctions.definitions()),
            Map.entry(Family.COLLECTION, LambdaFunctions.definitions()),
            Map.entry(Family.GENERATOR, Generators.definitions()),
            Map.entry(Family.MISCELLANEOUS, RandomFunctions.definitions()),
            Map.entry(Family.AGGREGATE, SummaryFunctions.definitions()),
            Map.entry(Family.AGGREGATE, StateFunctions.definitions()));

    private static final Map<String, Definition> BY_NAME = FAMILIES.stream()
            .flatMap(family -> family.getValue().stream())
            .flatMap(definition -> definition.signature().names().stream().map(name -> Map.entry(name, definition)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Set<String> NAMES = BY_NAME.entrySet().stream()
            .filter(entry -> !entry.getValue().isInternal())
            .map(Map.Entry::getKey)
            .collect(Collectors.toUnmodifiableSet());

    private FunctionLibrary() {}

    /** The lower-case names of all scalar functions, and of the operators that {@code Expr.Call} lists. */
    public static Set<String> names() {
        return NAMES;
    }

    /** The scalar functions and operators of one family. */
    public static List<Signature> signatures(Family family) {
        return FAMILIES.stream()
                .filter(entry -> entry.getKey() == family)
                .flatMap(entry -> entry.getValue().stream())
                .filter(definition -> !definition.isInternal())
                .map(Definition::signature)
                .toList();
    }

    /** Checks and coerces the arguments of one of {@link #names}. The result may be any kind of expression. */
    public static Expression bind(String name, List<Expression> arguments, CallContext context) {
        return bind(name, arguments, List.of(), context);
    }

    /** Binds a call whose last arguments are lambdas. */
    public static Expression bind(
            String name, List<Expression> arguments, List<Lambda.Unbound> lambdas, CallContext context) {
        return definition(name, context.origin()).bind(name, arguments, lambdas, context);
    }

    /** A new kernel for a bound call. */
    public static Kernel kernel(Call call) {
        return definition(call.definition(), call.origin()).kernelFor(call);
    }

    private static Definition definition(String name, Origin origin) {
        Definition definition = BY_NAME.get(name);
        if (definition == null) {
            throw new TroupeException(
                    ErrorCode.UNRESOLVED_ROUTINE,
                    "There is no function `" + name + "`." + Suggestions.didYouMean(name, names()),
                    origin);
        }
        return definition;
    }
}
