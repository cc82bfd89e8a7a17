package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.nested.AccessFunctions;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Values;
import dev.troupe.optimizer.sql.SqlParser;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.GroupingSets;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code window(time, length[, slide[, start]])}, a generator of the windows that a time is in. Unlike other generators,
 * it may stand anywhere in a select list and its GROUP BY: it runs before those, and they read its column.
 */
final class TimeWindows {
    private static final String NAME = "window";
    private static final int MOST_ARGUMENTS = 4;

    /** How many windows one time may be in. */
    private static final int MOST_OVERLAPPING = 2_000;

    /** The search for calls leaves the limits on depth and size to binding, and only has to end. */
    private static final int MOST_VISITS = 1_000_000;

    private final Environment environment;
    private int visits;
    private Expr.@Nullable Call found;

    /** For one select list. */
    TimeWindows(Environment environment) {
        this.environment = environment;
    }

    static boolean isCall(Expr.Call call) {
        return call.name().equalsIgnoreCase(NAME);
    }

    /** The expressions, with the window's column in place of each call. */
    List<Expr> replaced(List<Expr> written) {
        List<Expr> result =
                written.stream().map(expression -> replaced(expression, 0)).toList();
        return found == null ? written : result;
    }

    List<Expr> hiddenFromStars(List<Expr> items) {
        return found == null
                ? items
                : items.stream()
                        .map(item -> environment.analysis().parsed(item) instanceof Expr.Star star
                                        && star.qualifier().isEmpty()
                                ? new Expr.Star(
                                        List.of(),
                                        Stream.concat(star.except().stream(), Stream.of(column(star.origin())))
                                                .toList(),
                                        star.origin())
                                : item)
                        .toList();
    }

    /** The input, with the window's column if a call has been {@linkplain #replaced replaced}. */
    Analyzed addedTo(Analyzed input) {
        return found == null ? input : Generation.beside(input, found, List.of(NAME), List.of(), false, environment);
    }

    private Expr replaced(Expr expression, int depth) {
        if (depth > SqlParser.MAX_PARENTHESES || ++visits > MOST_VISITS) {
            return expression;
        }
        UnaryOperator<Expr> one = inner -> replaced(inner, depth + 1);
        UnaryOperator<List<Expr>> all = inner -> inner.stream().map(one).toList();
        return switch (environment.analysis().parsed(expression)) {
            case Expr.Call call
            when isCall(call) -> {
                if (found != null && !found.equals(call)) {
                    throw new TroupeException(
                            ErrorCode.INVALID_QUERY,
                            "A select list and its GROUP BY can have only one `window`.",
                            call.origin());
                }
                found = call;
                yield column(call.origin());
            }
            case Expr.Call call ->
                new Expr.Call(call.name(), all.apply(call.arguments()), call.distinct(), call.filter(), call.origin());
            case Expr.Alias alias -> new Expr.Alias(one.apply(alias.value()), alias.name());
            case Expr.Cast cast -> new Expr.Cast(one.apply(cast.value()), cast.type(), cast.lenient(), cast.origin());
            case Expr.CastToNamed cast ->
                new Expr.CastToNamed(one.apply(cast.value()), cast.type(), cast.lenient(), cast.origin());
            case Expr.Grouping(GroupingSets sets) ->
                new Expr.Grouping(new GroupingSets(
                        all.apply(sets.keys()), sets.sets().stream().map(all).toList(), sets.origin()));
            default -> expression;
        };
    }

    /** Qualified, since the input may have a column of that name too. */
    private static Expr.Name column(Origin origin) {
        return new Expr.Name(List.of(NAME, NAME), origin);
    }

    /** The array of the generator's rows, the latest window first. */
    static Expression bind(List<Expression> arguments, Analysis analysis, Origin origin) {
        if (arguments.size() < 2 || arguments.size() > MOST_ARGUMENTS) {
            throw new TroupeException(
                    ErrorCode.WRONG_NUM_ARGS, "Write window(time, length[, slide[, start]]).", origin);
        }
        long length = micros(arguments.get(1), origin);
        long slide = arguments.size() > 2 ? micros(arguments.get(2), origin) : length;
        long start = arguments.size() > 3 ? micros(arguments.get(3), origin) : 0;
        if (slide <= 0 || slide > length || start <= -slide || start >= slide) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "A window's slide must be positive and at most its length, and its start less than its slide.",
                    origin);
        }
        if (Math.ceilDiv(length, slide) > MOST_OVERLAPPING) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED, "A time can be in at most " + MOST_OVERLAPPING + " windows.", origin);
        }
        // A window stands for its last moment.
        boolean ofWindow = arguments.getFirst().type() instanceof StructType;
        Expression time = Structs.fields(arguments.getFirst(), ofWindow ? List.of("end") : List.of(), analysis, origin);
        Clock clock =
                new Clock(time.type() == Primitive.TIMESTAMP_NTZ ? time.type() : Primitive.TIMESTAMP, analysis, origin);
        Expression now = ofWindow ? clock.call("-", clock.micros(time), number(1)) : clock.micros(time);
        Expression elapsed = clock.call("pmod", clock.call("-", now, number(start)), number(slide));
        Expression latest = clock.call("-", now, elapsed);
        List<Expression> windows = LongStream.range(0, Math.ceilDiv(length, slide))
                .mapToObj(i -> clock.row(latest, -i * slide, length))
                .toList();

        // Unless the slide divides the length, the earliest window may have ended.
        List<Case.When> branches = new ArrayList<>();
        long reach = length - (windows.size() - 1) * slide;
        branches.add(new Case.When(clock.call("<", elapsed, number(reach)), analysis.call("array", windows, origin)));
        if (reach < slide) {
            branches.add(new Case.When(
                    clock.call("isnotnull", now),
                    analysis.call("array", windows.subList(0, windows.size() - 1), origin)));
        }
        return new Case(
                List.copyOf(branches),
                Literal.nullOf(new ArrayType(windows.getFirst().type())));
    }

    private static long micros(Expression duration, Origin origin) {
        try {
            Object value = duration instanceof Literal(Bytes text, var _)
                    ? SqlParser.interval(text.toString()).value()
                    : duration instanceof Literal constant
                            ? Values.toExternal(constant.value(), constant.type())
                            : null;
            if (value instanceof Duration length) {
                return TimeUnit.MICROSECONDS.convert(length);
            }
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "A window is measured by constants of days or less, such as '10 minutes'.");
        } catch (TroupeException e) {
            throw e.at(origin);
        }
    }

    private static Literal number(long value) {
        return new Literal(value, Primitive.BIGINT);
    }

    /** Converts between times of one type and microseconds. A time without a zone counts as one in UTC. */
    private record Clock(DataType type, Analysis analysis, Origin origin) {
        Expression micros(Expression time) {
            Expression typed = Coercion.implicit(time, type, analysis.context(origin));
            return call("unix_micros", inUtc(typed, Primitive.TIMESTAMP));
        }

        Expression row(Expression latest, long shift, long length) {
            CallContext context = analysis.context(origin);
            Expression window = AccessFunctions.struct(
                    List.of("start", "end"), List.of(time(latest, shift), time(latest, shift + length)), context);
            return AccessFunctions.struct(List.of(NAME), List.of(window), context);
        }

        Expression call(String function, Expression... arguments) {
            return analysis.call(function, List.of(arguments), origin);
        }

        private Expression time(Expression micros, long shift) {
            return inUtc(call("timestamp_micros", call("+", micros, number(shift))), type);
        }

        private Expression inUtc(Expression time, DataType to) {
            return time.type().equals(to) ? time : new Cast(time, to, false, ZoneOffset.UTC, origin);
        }
    }
}
