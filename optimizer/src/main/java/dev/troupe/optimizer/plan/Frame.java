package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The rows of its partition that a window function looks at for one row. Both edges count as inside. */
public record Frame(Edge start, Edge end) {
    public static final Frame PARTITION = new Frame(Simple.UNBOUNDED, Simple.UNBOUNDED);

    /** Where a frame starts or ends. */
    public sealed interface Edge {}

    /** The edges that need no more than a name. */
    public enum Simple implements Edge {
        UNBOUNDED,
        /** The first or the last of the row's peers. */
        PEERS
    }

    /** This many rows after the current one, or if negative before it. */
    public record Offset(long rows) implements Edge {}

    /**
     * Where {@code key} reaches the current row's {@code limit}. The two have one type, and the key is in the order of
     * the window's first sort key. A row whose key is NULL has the edge of its peers.
     */
    public record Value(Expression key, Expression limit) implements Edge {}

    Frame mapExpressions(UnaryOperator<Expression> rewrite) {
        UnaryOperator<Edge> edge = before -> before instanceof Value(Expression key, Expression limit)
                ? new Value(rewrite.apply(key), rewrite.apply(limit))
                : before;
        return new Frame(edge.apply(start), edge.apply(end));
    }

    String text(Function<ColumnRef, String> names) {
        return equals(PARTITION) ? "" : " from " + text(start, "start", names) + " to " + text(end, "end", names);
    }

    private static String text(Edge edge, String unbounded, Function<ColumnRef, String> names) {
        return switch (edge) {
            case Simple simple -> simple == Simple.PEERS ? "peers" : unbounded;
            case Offset(long rows) -> rows == 0 ? "this row" : "row %+d".formatted(rows);
            case Value value -> ExpressionText.of(value.limit(), names);
        };
    }
}
