package dev.troupe.optimizer.analyze;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Over;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Spark's name for a window function that has no alias, which spells out the order and the frame. */
record WindowNames(Function<Expr, String> texts) {
    String of(Expr.Call call, Over over) {
        String name = Scope.key(call.name());
        List<Expr> arguments = call.arguments();
        String function = texts.apply(call);
        String frame = frame(over.frameOrDefault());
        if (name.equals("lead") || name.equals("lag")) {
            String offset = arguments.size() > 1 ? texts.apply(arguments.get(1)) : "1";
            function = "%s(%s, %s, %s)"
                    .formatted(
                            name,
                            texts.apply(arguments.getFirst()),
                            offset,
                            arguments.size() > 2 ? texts.apply(arguments.get(2)) : "NULL");
            frame = "ROWS BETWEEN %1$s FOLLOWING AND %1$s FOLLOWING"
                    .formatted((name.equals("lag") ? "-" + offset : offset).replace("--", ""));
        } else if (WindowFunctions.names().contains(name) && !name.equals("nth_value")) {
            function = name.endsWith("rank") ? function.toUpperCase(Locale.ROOT) : function;
            frame = (name.equals("cume_dist") ? "RANGE" : "ROWS") + " BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";
        }
        return function + " OVER ("
                + clause("PARTITION BY ", over.partitionBy().stream().map(texts).toList())
                + clause("ORDER BY ", over.orderBy().stream().map(this::sortKey).toList()) + frame + ")";
    }

    private String sortKey(Expr.SortKey key) {
        return texts.apply(key.value())
                + (key.ascending() ? " ASC" : " DESC")
                + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }

    private String frame(Over.Extent frame) {
        return (frame.range() ? "RANGE" : "ROWS") + " BETWEEN " + boundary(frame.start()) + " AND "
                + boundary(frame.end());
    }

    private String boundary(Over.Boundary boundary) {
        Expr offset = boundary.offset();
        return boundary.side() == Over.Side.CURRENT
                ? "CURRENT ROW"
                : (offset == null ? "UNBOUNDED" : texts.apply(offset)) + " " + boundary.side();
    }

    private static String clause(String words, List<String> items) {
        return items.isEmpty() ? "" : words + String.join(", ", items) + " ";
    }
}
