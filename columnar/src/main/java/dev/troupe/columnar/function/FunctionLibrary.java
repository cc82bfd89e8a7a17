package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.text.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds calls of scalar functions and operators, by Spark's rules in ANSI mode. */
public final class FunctionLibrary {
    private static final List<Definition> DEFINITIONS = Stream.of(
                    ArithmeticOperators.definitions(),
                    Predicates.definitions(),
                    ConditionalFunctions.definitions(),
                    MathFunctions.definitions(),
                    StringFunctions.definitions(),
                    SearchFunctions.definitions(),
                    DateFunctions.definitions(),
                    TypeFunctions.definitions())
            .flatMap(List::stream)
            .toList();

    private static final Map<String, Definition> BY_NAME = DEFINITIONS.stream()
            .flatMap(definition -> definition.names().stream().map(name -> Map.entry(name, definition)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private FunctionLibrary() {}

    /** The lower-case names of all scalar functions, and of the operators that {@code Expr.Call} lists. */
    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    /** Every function and operator, family by family. */
    public static List<Definition> definitions() {
        return DEFINITIONS;
    }

    /** Checks and coerces the arguments of one of {@link #names}. The result may be any kind of expression. */
    public static Expression bind(String name, List<Expression> arguments, CallContext context) {
        return definition(name, context.origin()).bind(name, arguments, context);
    }

    /** A new kernel for a bound call. */
    public static Kernel kernel(Call call) {
        return definition(call.function(), call.origin()).kernelFor(call);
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
