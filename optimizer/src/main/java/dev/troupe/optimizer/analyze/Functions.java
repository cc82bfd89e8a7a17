package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.aggregate.UserAggregate;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.function.MissingFunctions;
import dev.troupe.syntax.Expr;
import dev.troupe.text.Suggestions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the kinds of call apart by their names. */
final class Functions {
    private static final Set<String> SCALARS = FunctionLibrary.names();
    private static final Set<String> AGGREGATES = AggregateLibrary.names();
    private static final Set<String> OF_GROUPING_SETS = Set.of("grouping", "grouping_id");

    /** Those that {@link Calls} and {@link TimeWindows} bind, since they need more than a library knows. */
    private static final Set<String> OWN = Set.of(
            "current_schema", "current_database", "current_catalog", "current_user", "session_user", "user", "window");

    private Functions() {}

    static Stream<String> names() {
        return Stream.of(SCALARS, AGGREGATES, WindowFunctions.names(), OF_GROUPING_SETS, OWN)
                .flatMap(Set::stream);
    }

    static boolean isAggregate(Expr.Call call) {
        return AGGREGATES.contains(Scope.key(call.name())) || call.name().equals(UserAggregate.NAME);
    }

    /** Whether it tells which grouping set a row is of. */
    static boolean describesSet(Expr.Call call) {
        return OF_GROUPING_SETS.contains(Scope.key(call.name()));
    }

    /** Whether it is {@code count(*)}. */
    static boolean countsRows(Expr.Call call) {
        if (!call.name().equalsIgnoreCase("count")) {
            return false;
        }
        if (call.arguments().isEmpty()) {
            throw new TroupeException(
                    ErrorCode.WRONG_NUM_ARGS, "count needs an argument. Did you mean count(*)?", call.origin());
        }
        return !call.distinct()
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Expr.Star star
                && star.qualifier().isEmpty();
    }

    /** The library's name for the scalar function that is called. */
    static String scalarName(Expr.Call call) {
        String name = Scope.key(call.name());
        if (WindowFunctions.names().contains(name)) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY, "`" + name + "` is a window function, and needs OVER.", call.origin());
        }
        // The parser writes each key of WITHIN GROUP as a call of sort_key.
        if (!SCALARS.contains(name) && !name.equals("sort_key")) {
            MissingFunctions.refuse(name, call.origin());
            List<String> words = names().filter(Functions::isWord).toList();
            throw new TroupeException(
                    ErrorCode.UNRESOLVED_ROUTINE,
                    isWord(name)
                            ? "There is no function `" + name + "`." + Suggestions.didYouMean(name, words)
                            : "There is no operator `" + name + "`.",
                    call.origin());
        }
        if (call.distinct() || call.filter() != null) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "DISTINCT and FILTER are for aggregate functions, and `" + name + "` is not one.",
                    call.origin());
        }
        return name;
    }

    static boolean isWord(String name) {
        return !name.isEmpty() && Character.isLetter(name.charAt(0));
    }

    /** The terms of an AND or an OR. A DataFrame builds a long one as a chain that leans left. */
    static List<Expr> terms(Expr.Call connective) {
        Deque<Expr> terms = new ArrayDeque<>(connective.arguments());
        while (terms.peekFirst() instanceof Expr.Call first && first.name().equals(connective.name())) {
            terms.removeFirst();
            first.arguments().reversed().forEach(terms::addFirst);
        }
        return List.copyOf(terms);
    }
}
