package dev.troupe.conformance.random;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Expressions that cannot fail, and that mean the same in Spark's dialect and in DuckDB's. */
final class RandomExpressions {
    private final Dice dice;
    private final RandomQuery queries;

    RandomExpressions(Dice dice, RandomQuery queries) {
        this.dice = dice;
        this.queries = queries;
    }

    /** One of the columns, or a constant if none is of that kind. */
    String column(List<Term> columns, boolean text) {
        List<Term> fitting =
                columns.stream().filter(column -> column.isText() == text).toList();
        return fitting.isEmpty() ? constant(text) : dice.among(fitting).sql();
    }

    /** A value that may hold subqueries. */
    String value(List<Term> columns, boolean text) {
        return dice.oneIn(8) && queries.mayGrow() ? queries.scalar(columns, text) : plainValue(columns, text);
    }

    String plainValue(List<Term> columns, boolean text) {
        String column = column(columns, text);
        return switch (dice.below(20)) {
            case 0 -> constant(text);
            case 1 -> "coalesce(%s, %s)".formatted(column, plainValue(columns, text));
            case 2 -> "nullif(%s, %s)".formatted(column, constant(text));
            case 3 ->
                "CASE WHEN %s THEN %s %s END"
                        .formatted(
                                plainCondition(columns), plainValue(columns, text), dice.among("", "ELSE " + column));
            case 4, 5 -> "(%s %s %s)".formatted(column, text ? "||" : dice.among("+", "-"), plainValue(columns, text));
            case 6 -> (text ? "upper(%s)" : dice.among("abs(%s)", "(%s %% 2)", "(%s * 2)", "(- %s)")).formatted(column);
            default -> column;
        };
    }

    /** A condition that may hold subqueries. */
    String condition(List<Term> columns) {
        return switch (dice.below(10)) {
            case 0, 1 -> "(%s %s %s)".formatted(condition(columns), dice.among("AND", "OR"), condition(columns));
            case 2, 3, 4, 5 -> queries.mayGrow() ? subquery(columns) : plainCondition(columns);
            default -> plainCondition(columns);
        };
    }

    String plainCondition(List<Term> columns) {
        boolean text = dice.oneIn(6);
        String value = plainValue(columns, text);
        return switch (dice.below(12)) {
            case 0, 1 ->
                "(%s %s %s)".formatted(plainCondition(columns), dice.among("AND", "OR", "OR"), plainCondition(columns));
            case 2 -> dice.among("(NOT %s)", "(%s IS NOT TRUE)").formatted(plainCondition(columns));
            case 3, 4 -> "(%s IS %s)".formatted(value, dice.among("NULL", "NOT NULL"));
            case 5 ->
                "(%s %s (%s))"
                        .formatted(
                                value,
                                dice.among("IN", "NOT IN"),
                                String.join(", ", dice.some(3, () -> constant(text))));
            case 6 ->
                text
                        ? "(%s LIKE %s)".formatted(value, dice.among("'a%'", "'%b'", "'_'"))
                        : "(%s BETWEEN %s AND %s)".formatted(value, constant(false), column(columns, false));
            case 7, 8, 9 -> "(%s %s %s)".formatted(value, comparison(), constant(text));
            default -> "(%s %s %s)".formatted(value, comparison(), plainValue(columns, text));
        };
    }

    /** A condition between two sides, which is mostly an equality of columns. */
    String link(List<Term> left, List<Term> right) {
        boolean text = dice.oneIn(8);
        String link = dice.oneIn(6)
                ? "(%s %s %s)".formatted(plainValue(left, text), comparison(), plainValue(right, text))
                : "(%s %s %s)"
                        .formatted(
                                column(left, text), dice.oneIn(8) ? "IS NOT DISTINCT FROM" : "=", column(right, text));
        return switch (dice.below(10)) {
            case 0 -> "(%s %s %s)".formatted(link, dice.among("AND", "AND", "OR"), link(left, right));
            case 1, 2 ->
                "(%s %s %s)"
                        .formatted(link, dice.among("AND", "AND", "OR"), plainCondition(RandomQuery.both(left, right)));
            default -> link;
        };
    }

    String aggregate(List<Term> columns, boolean text) {
        String filter = dice.oneIn(8) ? " FILTER (WHERE " + plainCondition(columns) + ")" : "";
        return (!text && dice.oneIn(4)
                        ? "count(*)"
                        : "%s(%s%s)"
                                .formatted(function(text), dice.oneIn(5) ? "DISTINCT " : "", plainValue(columns, text)))
                + filter;
    }

    /** A window function on which the order of ties has no effect. */
    String window(List<Term> columns, boolean text) {
        String order = "ORDER BY " + sortKey(dice.among(columns));
        if (!text && dice.oneIn(3)) {
            return "%s() OVER (%s %s)".formatted(dice.among("rank", "dense_rank"), partitioning(columns), order);
        }
        return "%s(%s) OVER (%s %s)"
                .formatted(
                        function(text),
                        plainValue(columns, text),
                        partitioning(columns),
                        dice.among("", order, order + " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING"));
    }

    /** A window function that goes by position. Only rows that are the same in all columns tie, so a query may have one. */
    String positionalWindow(List<Term> columns, boolean text) {
        String over = " OVER (%s %s".formatted(partitioning(columns), totalOrder(columns));
        String argument = "(" + column(columns, text) + ")";
        return switch (dice.below(text ? 2 : 4)) {
            case 0 -> dice.among("lag", "lead") + argument + over + ")";
            case 1 ->
                dice.among(function(text), function(text), "first_value", "last_value")
                        + argument
                        + over
                        + " ROWS BETWEEN %s AND %s)"
                                .formatted(
                                        dice.among("UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW"),
                                        dice.among("CURRENT ROW", "1 FOLLOWING"));
            default -> dice.among("row_number()", "row_number()", "ntile(3)") + over + ")";
        };
    }

    String totalOrder(List<Term> columns) {
        return Stream.concat(Stream.of(dice.among(columns)), columns.stream())
                .distinct()
                .map(this::sortKey)
                .collect(Collectors.joining(", ", "ORDER BY ", ""));
    }

    private String subquery(List<Term> columns) {
        boolean text = dice.oneIn(6);
        return switch (dice.below(3)) {
            case 0 -> "(%s (%s))".formatted(dice.among("EXISTS", "NOT EXISTS"), queries.query(columns, List.of(text)));
            case 1 ->
                "(%s %s (%s))"
                        .formatted(
                                plainValue(columns, text),
                                dice.among("IN", "NOT IN"),
                                queries.query(dice.oneIn(2) ? columns : List.of(), List.of(text)));
            default -> "(%s %s %s)".formatted(plainValue(columns, text), comparison(), queries.scalar(columns, text));
        };
    }

    private String constant(boolean text) {
        if (dice.oneIn(15)) {
            return text ? "CAST(NULL AS STRING)" : "CAST(NULL AS INT)";
        }
        return text ? dice.among(RandomTables.WORDS) : dice.among("0", "1", "1", "2", "2", "3", "5", "1.5");
    }

    private String comparison() {
        return dice.among("=", "=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM");
    }

    private String function(boolean text) {
        return text ? dice.among("min", "max") : dice.among("sum", "sum", "count", "min", "max");
    }

    private String partitioning(List<Term> columns) {
        return dice.oneIn(3) ? "" : "PARTITION BY " + Term.list(dice.some(2, () -> dice.among(columns)));
    }

    private String sortKey(Term column) {
        return column.sql() + dice.among(" ASC", " DESC") + dice.among(" NULLS FIRST", " NULLS LAST");
    }
}
