package dev.troupe.optimizer.normalize;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Writes random queries over the {@link SmallTables}, rich in correlated subqueries, outer joins and divisions that may
 * fail. Every limit has a total order, so that each query has one right answer.
 */
final class RandomQueries {
    private static final List<List<String>> TABLES =
            List.of(List.of("a", "k", "x"), List.of("b", "k", "y"), List.of("c", "k", "z"), List.of("n", "id", "v"));

    private final Random random;
    private int aliases;

    /** Text for a FROM clause, and the columns that it brings into scope. */
    private record Source(String sql, List<String> columns) {}

    /** The columns of the nearest query, and those of the queries around it. */
    private record Scope(List<String> own, List<String> outer) {
        List<String> all() {
            return both(own, outer);
        }
    }

    RandomQueries(long seed) {
        random = new Random(seed);
    }

    /** A query with the columns {@code p} and {@code q}. */
    String next() {
        return query(List.of(), 2 + random.nextInt(2));
    }

    private String query(List<String> outer, int depth) {
        return switch (depth <= 0 ? 0 : random.nextInt(14)) {
            case 1 ->
                "(%s) %s (%s)"
                        .formatted(
                                query(outer, depth - 1),
                                pick("UNION ALL", "UNION ALL", "UNION"),
                                query(outer, depth - 1));
            case 2, 3 ->
                "%s ORDER BY p %s, q NULLS FIRST LIMIT %d%s"
                        .formatted(
                                select(outer, depth),
                                pick("NULLS LAST", "DESC NULLS FIRST"),
                                1 + random.nextInt(3),
                                pick("", "", " OFFSET 1"));
            case 4 -> {
                String name = "w" + aliases++;
                yield "WITH %s AS (%s) SELECT l.p, r.q FROM %s l JOIN %s r ON l.q = r.p"
                        .formatted(name, query(outer, depth - 1), name, name);
            }
            default -> select(outer, depth);
        };
    }

    private String select(List<String> outer, int depth) {
        Source source = source(outer, depth);
        Scope scope = new Scope(source.columns(), outer);
        String body = " FROM " + source.sql() + (random.nextInt(5) == 0 ? "" : " WHERE " + conjunction(scope, depth));
        String having = random.nextInt(4) == 0 ? " HAVING " + aggregate(scope) + comparison() + random.nextInt(3) : "";
        String key = pick(scope.own());
        return switch (random.nextInt(8)) {
            case 0 -> "SELECT %s AS p, %s AS q%s%s".formatted(aggregate(scope), aggregate(scope), body, having);
            case 1 -> "SELECT %s AS p, %s AS q%s GROUP BY %s%s".formatted(aggregate(scope), key, body, key, having);
            default ->
                "SELECT %s%s AS p, %s AS q%s"
                        .formatted(pick("", "", "", "DISTINCT "), value(scope, depth), value(scope, 0), body);
        };
    }

    private Source source(List<String> outer, int depth) {
        Source left = relation(outer, depth);
        if (depth <= 0 || random.nextBoolean()) {
            return left;
        }
        boolean lateral = random.nextInt(5) == 0;
        Source right = lateral ? derived(both(left.columns(), outer), depth) : relation(outer, depth - 1);
        List<String> columns = both(left.columns(), right.columns());
        String kind = lateral
                ? pick("JOIN LATERAL", "LEFT JOIN LATERAL")
                : pick("JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
        String key = pick(left.columns()) + pick(" = ", " = ", comparison()) + pick(right.columns());
        String condition = lateral && random.nextInt(3) > 0
                ? "TRUE"
                : random.nextBoolean() ? key : key + " AND " + predicate(new Scope(columns, outer), 0);
        return new Source("%s %s %s ON %s".formatted(left.sql(), kind, right.sql(), condition), columns);
    }

    private Source relation(List<String> outer, int depth) {
        if (depth > 0 && random.nextInt(3) == 0) {
            return derived(outer, depth);
        }
        List<String> table = pick(TABLES);
        String alias = "t" + aliases++;
        return new Source(
                table.getFirst() + " " + alias, List.of(alias + "." + table.get(1), alias + "." + table.get(2)));
    }

    private Source derived(List<String> outer, int depth) {
        String alias = "t" + aliases++;
        return new Source("(" + query(outer, depth - 1) + ") " + alias, List.of(alias + ".p", alias + ".q"));
    }

    private String conjunction(Scope scope, int depth) {
        List<String> terms = new ArrayList<>();
        if (!scope.outer().isEmpty() && random.nextInt(4) > 0) {
            terms.add(pick(scope.own()) + pick(" = ", " = ", comparison()) + pick(scope.outer()));
        }
        while (terms.isEmpty() || random.nextInt(3) == 0) {
            terms.add(predicate(scope, depth));
        }
        return String.join(" AND ", terms);
    }

    private String predicate(Scope scope, int depth) {
        return switch (random.nextInt(depth > 0 ? 16 : 10)) {
            case 0 -> "(%s OR %s)".formatted(predicate(scope, depth - 1), predicate(scope, depth));
            case 1 -> "(%s AND %s)".formatted(predicate(scope, 0), predicate(scope, 0));
            case 2 -> "NOT (%s)".formatted(predicate(scope, depth));
            case 3 -> value(scope, depth) + pick(" IS NULL", " IS NOT NULL");
            case 4 -> value(scope, 0) + pick(" IN ", " NOT IN ") + pick("(1, 2)", "(0, 3, NULL)", "(2)");
            case 5 -> column(scope) + comparison() + random.nextInt(4);
            case 6 -> "(%1$s <> 0 AND 7 %% %1$s = 1)".formatted(column(scope));
            case 7, 8, 9 -> value(scope, 0) + comparison() + value(scope, depth);
            case 10, 11, 12 -> pick("", "NOT ") + "EXISTS (" + query(scope.all(), depth - 1) + ")";
            case 13 -> column(scope) + comparison() + scalar(scope, depth);
            default ->
                "%s%s(SELECT p FROM (%s) s)"
                        .formatted(value(scope, 0), pick(" IN ", " NOT IN "), query(scope.all(), depth - 1));
        };
    }

    private String value(Scope scope, int depth) {
        return switch (random.nextInt(depth > 0 ? 18 : 14)) {
            case 0 -> "(%s + %s)".formatted(column(scope), pick("1", column(scope)));
            case 1 -> "coalesce(%s, %s)".formatted(column(scope), pick("0", column(scope)));
            case 2 ->
                "CASE WHEN %s THEN %s ELSE %s END".formatted(predicate(scope, depth), column(scope), pick("NULL", "1"));
            case 3 -> pick("1", "(1 + 1)", "(7 % " + column(scope) + ")");
            case 14, 15, 16, 17 -> scalar(scope, depth);
            default -> column(scope);
        };
    }

    private String scalar(Scope scope, int depth) {
        if (random.nextBoolean()) {
            return "(SELECT p FROM (%s) s%s)"
                    .formatted(query(scope.all(), depth - 1), pick("", " ORDER BY p NULLS LAST LIMIT 1"));
        }
        Source source = source(scope.all(), depth - 1);
        Scope inner = new Scope(source.columns(), scope.all());
        return "(SELECT %s%s FROM %s WHERE %s)"
                .formatted(aggregate(inner), pick("", "", " + 1"), source.sql(), conjunction(inner, depth - 1));
    }

    private String aggregate(Scope scope) {
        String own = pick(scope.own());
        String argument = pick(own, own, own, "7 % " + own);
        String filter = random.nextInt(8) == 0 ? " FILTER (WHERE " + own + " > 0)" : "";
        return random.nextInt(4) == 0
                ? "count(*)"
                : "%s(%s%s)%s"
                        .formatted(pick("count", "sum", "min", "max"), pick("", "", "DISTINCT "), argument, filter);
    }

    private String column(Scope scope) {
        return pick(scope.outer().isEmpty() || random.nextInt(4) > 0 ? scope.own() : scope.outer());
    }

    private String comparison() {
        return pick(" = ", " <> ", " < ", " >= ", " <= ", " IS NOT DISTINCT FROM ");
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
