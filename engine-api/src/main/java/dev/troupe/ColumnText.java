package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Over;
import dev.troupe.text.ValueText;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes a {@link Column} for people to read. As in Spark, an operator stands before its operands. */
final class ColumnText {
    /** Programs build conditions in loops, so a column may be deeper than the stack. */
    private static final int DEEPEST = 100;

    private final int depth;

    private ColumnText(int depth) {
        this.depth = depth;
    }

    static String of(Expr expression) {
        return new ColumnText(0).text(expression);
    }

    private String text(Expr expression) {
        return depth == DEEPEST ? "…" : new ColumnText(depth + 1).spell(expression);
    }

    private String spell(Expr expression) {
        return switch (expression) {
            case Expr.Literal literal -> literal(literal);
            case Expr.TypedLiteral literal -> literal.type().sql() + " '" + literal.text() + "'";
            case Expr.Name name -> String.join(".", name.parts());
            case Expr.TaggedName name -> name.name();
            case Expr.Star star ->
                star.qualifier().stream().map(part -> part + ".").collect(Collectors.joining("", "", "*"));
            case Expr.Sql sql -> sql.text();
            case Expr.Alias alias -> text(alias.value()) + " AS " + alias.name();
            case Expr.Aliases aliases -> text(aliases.value()) + " AS (" + String.join(", ", aliases.names()) + ")";
            case Expr.Call call
            when call.name().equals("[]") || call.name().equals(".") ->
                text(call.arguments().getFirst()) + "[" + text(call.arguments().getLast()) + "]";
            case Expr.Call call -> call.name() + (call.distinct() ? "(DISTINCT " : "(") + list(call.arguments()) + ")";
            case Expr.UserCall call -> call.function().name() + "(" + list(call.arguments()) + ")";
            case Expr.Cast cast -> cast(cast.value(), cast.type().sql(), cast.lenient());
            case Expr.CastToNamed cast -> cast(cast.value(), cast.type().toUpperCase(Locale.ROOT), cast.lenient());
            case Expr.Case cases -> cases(cases);
            case Expr.Lambda lambda -> "(" + String.join(", ", lambda.parameters()) + ") -> " + text(lambda.body());
            case Expr.SortKey key ->
                text(key.value())
                        + (key.ascending() ? " ASC" : " DESC")
                        + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
            case Expr.Windowed windowed -> text(windowed.function()) + " OVER (" + window(windowed.over()) + ")";
            case Expr.Grouping grouping -> list(grouping.sets().keys());
            case Expr.ScalarSubquery _ -> "(subquery)";
            case Expr.Exists _ -> "EXISTS (subquery)";
            case Expr.InSubquery in -> "(" + list(in.values()) + ") IN (subquery)";
        };
    }

    private String list(List<? extends Expr> expressions) {
        return expressions.stream().map(this::text).collect(Collectors.joining(", "));
    }

    private static String literal(Expr.Literal literal) {
        return switch (literal.value()) {
            case null -> "NULL";
            case String text -> "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
            case Long number -> number + "L";
            case Object value -> ValueText.shown(value, literal.type(), ZoneOffset.UTC);
        };
    }

    private String cast(Expr value, String type, boolean lenient) {
        return (lenient ? "TRY_CAST(" : "CAST(") + text(value) + " AS " + type + ")";
    }

    private String cases(Expr.Case cases) {
        Expr otherwise = cases.otherwise();
        return cases.branches().stream()
                .map(branch -> " WHEN " + text(branch.condition()) + " THEN " + text(branch.result()))
                .collect(Collectors.joining(
                        "", "CASE", otherwise == null ? " END" : " ELSE " + text(otherwise) + " END"));
    }

    private String window(Over over) {
        StringJoiner clauses = new StringJoiner(" ");
        if (!over.partitionBy().isEmpty()) {
            clauses.add("PARTITION BY " + list(over.partitionBy()));
        }
        if (!over.orderBy().isEmpty()) {
            clauses.add("ORDER BY " + list(over.orderBy()));
        }
        if (over.frame() instanceof Over.Extent(boolean range, Over.Boundary start, Over.Boundary end)) {
            clauses.add((range ? "RANGE" : "ROWS") + " BETWEEN " + boundary(start) + " AND " + boundary(end));
        }
        return clauses.toString();
    }

    private String boundary(Over.Boundary boundary) {
        Expr offset = boundary.offset();
        return boundary.side() == Over.Side.CURRENT
                ? "CURRENT ROW"
                : (offset == null ? "UNBOUNDED" : text(offset)) + " " + boundary.side();
    }
}
