package dev.troupe.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges an answer that may differ from a reference engine's where ORDER BY leaves a choice: in the order of rows that
 * tie, and in which of them LIMIT keeps. The reference runs the query twice more without its LIMIT, with ties broken by
 * all columns upwards and then downwards. The rows that tie are the runs which those two answers list in opposite orders.
 *
 * @param reference the reference engine's answer to {@code query}
 */
public record Ties(String query, List<List<@Nullable Object>> reference) {
    private static final Pattern LAST_LIMIT = Pattern.compile("(?i)\\bLIMIT\\s+\\d+\\s*$");
    private static final Pattern LAST_ORDER = Pattern.compile("(?is).*\\bORDER\\s+BY\\b(.*)");

    public String ascending() {
        return brokenBy(" ASC NULLS FIRST");
    }

    public String descending() {
        return brokenBy(" DESC NULLS LAST");
    }

    /** Why {@code actual} is no answer to the query, given the reference's answers to the two variants. */
    public Optional<String> difference(
            List<List<@Nullable Object>> ascending,
            List<List<@Nullable Object>> descending,
            List<List<@Nullable Object>> actual,
            Answers equality) {
        if (actual.size() != reference.size()) {
            return equality.difference(reference, actual);
        }
        for (int from = 0, to; from < actual.size(); from = to) {
            to = endOfTie(ascending, descending, from);
            List<List<@Nullable Object>> unused = new ArrayList<>(ascending.subList(from, to));
            for (int row = from; row < Math.min(to, actual.size()); row++) {
                List<@Nullable Object> given = actual.get(row);
                OptionalInt match = IntStream.range(0, unused.size())
                        .filter(i -> equality.same(unused.get(i), given))
                        .findFirst();
                if (match.isEmpty()) {
                    return Optional.of("row " + (row + 1) + " is " + given + " instead of " + reference.get(row));
                }
                unused.remove(match.getAsInt());
            }
        }
        return Optional.empty();
    }

    /** The end of the shortest run that reads the same forwards in one answer as backwards in the other. */
    private static int endOfTie(
            List<List<@Nullable Object>> ascending, List<List<@Nullable Object>> descending, int from) {
        return IntStream.rangeClosed(from + 1, ascending.size())
                .filter(to -> IntStream.range(from, to)
                        .allMatch(i -> Answers.EXACT.same(ascending.get(i), descending.get(from + to - 1 - i))))
                .findFirst()
                .orElse(from + 1);
    }

    private String brokenBy(String direction) {
        String unlimited = LAST_LIMIT.matcher(query).replaceFirst("");
        int width = reference.isEmpty() ? 1 : reference.getFirst().size();
        return IntStream.rangeClosed(1, width)
                .mapToObj(position -> position + direction)
                .collect(Collectors.joining(", ", unlimited + (isOrdered() ? "\n, " : "\nORDER BY "), ""));
    }

    /** Whether the last ORDER BY is the query's own: that of a window or a subquery has a parenthesis left to close. */
    private boolean isOrdered() {
        Matcher order = LAST_ORDER.matcher(query);
        return order.matches()
                && order.group(1)
                                .chars()
                                .map(c -> c == '(' ? 1 : c == ')' ? -1 : 0)
                                .sum()
                        == 0;
    }
}
