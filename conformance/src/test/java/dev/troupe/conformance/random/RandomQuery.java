package dev.troupe.conformance.random;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes one query whose rows, taken in any order, are determined. The columns of each query in it are c0, c1 and so on. */
final class RandomQuery {
    private final Dice dice;
    private final RandomExpressions expressions;
    private final Map<String, List<Boolean>> commonTables = new LinkedHashMap<>();
    /** How many more relations may be joined or nested. */
    private int room;

    private int aliases;

    private record Source(String sql, List<Term> columns) {}

    private RandomQuery(Dice dice) {
        this.dice = dice;
        expressions = new RandomExpressions(dice, this);
    }

    static String of(Dice dice) {
        return new RandomQuery(dice).statement();
    }

    static List<Term> both(List<Term> left, List<Term> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }

    /** Whether there is room for one more relation, which is then taken. */
    boolean mayGrow() {
        return room-- > 0;
    }

    /** A query that may refer to {@code outer}, with a column for each of {@code kinds}, in which true is text. */
    String query(List<Term> outer, List<Boolean> kinds) {
        if (dice.oneIn(8) && mayGrow()) {
            return "(%s) %s %s (%s)"
                    .formatted(
                            query(outer, kinds),
                            dice.among("UNION", "UNION", "INTERSECT", "EXCEPT"),
                            dice.among("", "ALL"),
                            query(outer, kinds));
        }
        Source from = filtered(outer);
        String select = switch (dice.below(10)) {
            case 0, 1, 2 -> grouped(from, kinds);
            case 3 -> windowed(from, kinds);
            case 4 -> select("DISTINCT", kinds, text -> expressions.plainValue(from.columns(), text), from);
            default ->
                select(
                        "",
                        kinds,
                        text -> expressions.value(dice.oneIn(6) ? both(from.columns(), outer) : from.columns(), text),
                        from);
        };
        return dice.oneIn(8)
                ? "%s %s LIMIT %d%s"
                        .formatted(
                                select,
                                expressions.totalOrder(columns("", kinds)),
                                dice.oneIn(20) ? 0 : 1 + dice.below(4),
                                dice.among("", "", " OFFSET 1"))
                : select;
    }

    /** A subquery of one column and at most one row. */
    String scalar(List<Term> outer, boolean text) {
        List<Term> seen = dice.oneIn(4) ? List.of() : outer;
        List<Boolean> kinds = List.of(text);
        if (dice.oneIn(5)) {
            return "(SELECT c0 FROM (%s) %s %s LIMIT 1)"
                    .formatted(query(seen, kinds), alias(), expressions.totalOrder(columns("", kinds)));
        }
        Source from = filtered(seen);
        return "(" + select("", kinds, _ -> expressions.aggregate(from.columns(), text), from) + having(from) + ")";
    }

    private String statement() {
        String with = "";
        if (dice.oneIn(5)) {
            room = dice.below(3);
            List<Boolean> kinds = kinds();
            with = "WITH w AS (" + query(List.of(), kinds) + ") ";
            commonTables.put("w", kinds);
        }
        room = 1 + dice.below(5);
        return with + query(List.of(), kinds());
    }

    private String grouped(Source from, List<Boolean> kinds) {
        List<Term> keys = dice.oneIn(4)
                ? List.of()
                : dice.some(3, () -> dice.among(from.columns())).stream()
                        .distinct()
                        .toList();
        if (keys.isEmpty()) {
            return select("", kinds, text -> expressions.aggregate(from.columns(), text), from) + having(from);
        }
        String grouping = keys.size() > 1 && dice.oneIn(4)
                ? "GROUPING SETS ((%s), (%s))"
                        .formatted(
                                Term.list(keys.subList(dice.below(2), keys.size())),
                                keys.getFirst().sql())
                : Term.list(keys);
        return select(
                        "",
                        kinds,
                        text -> dice.oneIn(2)
                                ? expressions.column(keys, text)
                                : expressions.aggregate(from.columns(), text),
                        from)
                + " GROUP BY " + grouping + having(from);
    }

    private String having(Source from) {
        return dice.oneIn(5)
                ? " HAVING "
                        + expressions.plainCondition(
                                List.of(new Term(expressions.aggregate(from.columns(), false), false)))
                : "";
    }

    private String windowed(Source from, List<Boolean> kinds) {
        Iterator<Boolean> positional = Stream.iterate(dice.oneIn(2), _ -> false).iterator();
        return select(
                "",
                kinds,
                text -> positional.next()
                        ? expressions.positionalWindow(from.columns(), text)
                        : dice.oneIn(2)
                                ? expressions.window(from.columns(), text)
                                : expressions.column(from.columns(), text),
                from);
    }

    private static String select(String quantifier, List<Boolean> kinds, Function<Boolean, String> item, Source from) {
        return IntStream.range(0, kinds.size())
                .mapToObj(i -> item.apply(kinds.get(i)) + " AS c" + i)
                .collect(Collectors.joining(", ", "SELECT " + quantifier + " ", " FROM " + from.sql()));
    }

    private Source filtered(List<Term> outer) {
        Source from = joined(outer);
        List<String> conditions = new ArrayList<>();
        if (!outer.isEmpty() && !dice.oneIn(6)) {
            conditions.add(expressions.link(outer, from.columns()));
        }
        if (dice.oneIn(3)) {
            conditions.add(expressions.condition(dice.oneIn(4) ? both(from.columns(), outer) : from.columns()));
        }
        return conditions.isEmpty()
                ? from
                : new Source(from.sql() + " WHERE " + String.join(" AND ", conditions), from.columns());
    }

    private Source joined(List<Term> outer) {
        Source left = relation(outer);
        while (dice.oneIn(2) && mayGrow()) {
            left = join(left, outer);
        }
        return left;
    }

    private Source join(Source left, List<Term> outer) {
        if (dice.oneIn(12)) {
            Source lateral = derived(left.columns());
            return new Source(
                    left.sql() + dice.among(" JOIN", " LEFT JOIN") + " LATERAL " + lateral.sql() + " ON true",
                    both(left.columns(), lateral.columns()));
        }
        Source right = relation(outer);
        if (dice.oneIn(6) && mayGrow()) {
            Source nested = join(right, outer);
            right = new Source("(" + nested.sql() + ")", nested.columns());
        }
        String kind = dice.among(
                "INNER", "INNER", "INNER", "LEFT", "LEFT", "LEFT", "RIGHT", "FULL", "FULL", "SEMI", "ANTI", "CROSS");
        String on = kind.equals("CROSS") ? "" : " ON " + expressions.link(left.columns(), right.columns());
        return new Source(
                "%s %s JOIN %s%s".formatted(left.sql(), kind, right.sql(), on),
                kind.equals("SEMI") || kind.equals("ANTI") ? left.columns() : both(left.columns(), right.columns()));
    }

    private Source relation(List<Term> outer) {
        if (dice.oneIn(4) && mayGrow()) {
            return derived(dice.oneIn(3) ? outer : List.of());
        }
        String alias = alias();
        if (!commonTables.isEmpty() && dice.oneIn(2)) {
            Map.Entry<String, List<Boolean>> common = dice.among(List.copyOf(commonTables.entrySet()));
            return new Source(common.getKey() + " " + alias, columns(alias + ".", common.getValue()));
        }
        return new Source(
                dice.among(RandomTables.NAMES) + " " + alias,
                both(
                        RandomTables.NUMBERS.stream()
                                .map(name -> new Term(alias + "." + name, false))
                                .toList(),
                        List.of(new Term(alias + "." + RandomTables.TEXT, true))));
    }

    private Source derived(List<Term> outer) {
        String alias = alias();
        List<Boolean> kinds = kinds();
        return new Source("(" + query(outer, kinds) + ") " + alias, columns(alias + ".", kinds));
    }

    private List<Boolean> kinds() {
        return Stream.concat(Stream.of(false), dice.some(3, () -> dice.oneIn(4)).stream())
                .toList();
    }

    private String alias() {
        return "r" + aliases++;
    }

    private static List<Term> columns(String qualifier, List<Boolean> kinds) {
        return IntStream.range(0, kinds.size())
                .mapToObj(i -> new Term(qualifier + "c" + i, kinds.get(i)))
                .toList();
    }
}
