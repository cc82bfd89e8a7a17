package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.Signature;
import dev.troupe.optimizer.plan.Frame;
import dev.troupe.optimizer.plan.WindowFunction;
import dev.troupe.optimizer.plan.WindowFunction.Numbering;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Over;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Binds one function with its OVER. */
public final class WindowFunctions {
    private static final List<Signature> SIGNATURES = List.of(
            Signature.of("row_number()", "The row's number in its partition, from 1."),
            Signature.of("rank()", "One more than the number of rows before the row's peers."),
            Signature.of("dense_rank()", "The row's rank, with no gaps after ties."),
            Signature.of("percent_rank()", "The row's rank, scaled to run from 0 to 1."),
            Signature.of("cume_dist()", "The share of the partition up to the row's last peer."),
            Signature.of("ntile([buckets])", "The row's bucket, from 1, when the partition is cut into even parts."),
            Signature.of(
                    "lead(x[, offset[, default[, ignoreNulls]]])",
                    "The value some rows later; by default in the next row."),
            Signature.of(
                    "lag(x[, offset[, default[, ignoreNulls]]])",
                    "The value some rows earlier; by default in the row before."),
            Signature.of("nth_value(x, n[, ignoreNulls])", "The value in the frame's nth row."));

    private static final Map<String, Signature> BY_NAME =
            SIGNATURES.stream().collect(Collectors.toUnmodifiableMap(Signature::name, signature -> signature));
    private static final Over.Extent UP_TO_THIS_ROW =
            new Over.Extent(false, Over.Boundary.FIRST, Over.Boundary.CURRENT);

    private final Expr.Call call;
    private final String name;
    private final Over over;
    private final Binder binder;
    private final Windows.Use use;
    private final Analysis analysis;

    private WindowFunctions(Expr.Call call, Over over, Binder binder, Windows windows, Analysis analysis) {
        this.call = call;
        this.over = over;
        this.binder = binder;
        this.analysis = analysis;
        name = Scope.key(call.name());
        use = windows.use(over, binder, call.origin());
    }

    /** The functions that are called only with OVER. */
    public static List<Signature> signatures() {
        return SIGNATURES;
    }

    static Set<String> names() {
        return BY_NAME.keySet();
    }

    /** The function's value, in terms of columns that {@code windows} will compute. */
    static Expression bind(Expr.Windowed windowed, Binder binder, Windows windows, Analysis analysis) {
        if (!(analysis.parsed(windowed.function()) instanceof Expr.Call call
                && (Functions.isAggregate(call) || BY_NAME.containsKey(Scope.key(call.name()))))) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "OVER can only follow a window function or an aggregate function.",
                    windowed.origin());
        }
        WindowFunctions function = new WindowFunctions(call, windowed.over(), binder, windows, analysis);
        return Functions.isAggregate(call) ? function.aggregate() : function.ordered();
    }

    private Expression ordered() {
        Objects.requireNonNull(BY_NAME.get(name))
                .checkCount(name, call.arguments().size(), call.origin());
        if (call.distinct() || call.filter() != null) {
            throw invalid("takes neither DISTINCT nor FILTER");
        }
        if (over.orderBy().isEmpty()) {
            throw invalid("needs a window with ORDER BY");
        }
        if (name.equals("nth_value")) {
            Expression value = argument(0);
            return nth(value, positive(1), counted(value, 2), frame());
        }
        boolean shifts = name.equals("lead") || name.equals("lag");
        if (over.frame() != null && (shifts || !over.frame().equals(UP_TO_THIS_ROW))) {
            throw invalid("takes no frame");
        }
        if (shifts) {
            return shifted();
        }
        if (name.equals("ntile")) {
            return use.add(new WindowFunction.Ntile(positive(0)), name, Primitive.INT, false);
        }
        Numbering numbering = Numbering.valueOf(name.toUpperCase(Locale.ROOT));
        return use.add(
                new WindowFunction.Rank(numbering),
                name,
                numbering.countsFromTheTop() ? Primitive.INT : Primitive.DOUBLE,
                false);
    }

    /** {@code lead} is the nth of the rows after this one, and {@code lag} the nth from the end of those before it. */
    private Expression shifted() {
        Expression value = argument(0);
        int offset = Math.clamp(name.equals("lead") ? integer(1) : -integer(1), -Integer.MAX_VALUE, Integer.MAX_VALUE);
        Expression otherwise = call.arguments().size() > 2 ? argument(2) : Literal.nullOf(value.type());
        Expression counted = counted(value, 3);
        if (offset == 0) {
            return nth(value, 1, Literal.TRUE, new Frame(new Frame.Offset(0), new Frame.Offset(0)));
        }
        Frame frame = offset > 0
                ? new Frame(new Frame.Offset(1), Frame.Simple.UNBOUNDED)
                : new Frame(Frame.Simple.UNBOUNDED, new Frame.Offset(-1));
        ColumnRef shifted = nth(value, offset, counted, frame);
        return otherwise instanceof Literal literal && literal.isNull()
                ? shifted
                : new Case(
                        List.of(new Case.When(nth(Literal.TRUE, offset, counted, frame), shifted)),
                        Coercion.implicit(otherwise, value.type(), analysis.context(call.origin())));
    }

    private Expression aggregate() {
        if (call.distinct()) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "Troupe does not support DISTINCT in a window function.",
                    call.origin());
        }
        AggregateCall bound = binder.windowAggregate(call, use);
        if (AggregateLibrary.needsWholePartition(bound)
                && (!over.orderBy().isEmpty()
                        || !frame().equals(new Frame(Frame.Simple.UNBOUNDED, Frame.Simple.UNBOUNDED)))) {
            throw invalid("takes a window with neither ORDER BY nor a frame");
        }
        int position = switch (name) {
            case "first", "first_value", "any_value" -> 1;
            case "last", "last_value" -> -1;
            default -> 0;
        };
        if (position != 0) {
            Expression value = bound.arguments().getFirst();
            return nth(value, position, And.of(List.of(bound.filter(), counted(value, 1))), frame());
        }
        return use.add(
                new WindowFunction.Aggregated(bound, frame()),
                name,
                bound.type(),
                AggregateLibrary.emptyResult(bound).isNull());
    }

    private ColumnRef nth(Expression value, int position, Expression counted, Frame frame) {
        return use.add(new WindowFunction.Nth(value, position, counted, frame), name, value.type(), true);
    }

    private Frame frame() {
        return new WindowFrames(over, use, binder, analysis, call.origin()).frame();
    }

    private Expression argument(int index) {
        return use.operand(binder.bind(call.arguments().get(index)));
    }

    /** The rows that count, by the argument that says whether to ignore NULL. */
    private Expression counted(Expression value, int index) {
        return index < call.arguments().size() && constant(index, Primitive.BOOLEAN) != 0
                ? new Not(new IsNull(value))
                : Literal.TRUE;
    }

    private int positive(int index) {
        long value = integer(index);
        if (value < 1) {
            throw invalid("needs a number above 0");
        }
        return (int) value;
    }

    private long integer(int index) {
        return index < call.arguments().size() ? constant(index, Primitive.INT) : 1;
    }

    private long constant(int index, DataType type) {
        Literal given = binder.constant(call.arguments().get(index));
        if (Evaluator.fold(Coercion.implicit(given, type, analysis.context(call.origin())))
                        .value()
                instanceof Long value) {
            return value;
        }
        throw invalid("cannot take NULL as argument " + (index + 1));
    }

    private TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.INVALID_QUERY, "`" + name + "` " + problem + ".", call.origin());
    }
}
