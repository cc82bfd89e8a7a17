package dev.troupe.benchmarks;

import dev.troupe.benchmarks.peer.Outcome;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares two engines' answers, row by row in their order. */
public enum Answers {
    /** All values are equal and of one class, but for the rounding of doubles. */
    EXACT,
    /** Numbers count by value, and a double matches a decimal that it rounds to: DuckDB has its own result types. */
    BY_VALUE;

    private static final double RELATIVE_ERROR = 1e-9;

    /** The first difference in words, if there is one. */
    public Optional<String> difference(List<List<@Nullable Object>> expected, List<List<@Nullable Object>> actual) {
        if (expected.size() != actual.size()) {
            return Optional.of(actual.size() + " rows instead of " + expected.size());
        }
        return IntStream.range(0, expected.size())
                .filter(row -> !same(expected.get(row), actual.get(row)))
                .mapToObj(row -> "row " + (row + 1) + " is " + actual.get(row) + " instead of " + expected.get(row))
                .findFirst();
    }

    /** Prints how Troupe's answers in all rounds compare with Spark's, and returns the command's exit code. */
    int report(Outcome spark, Outcome troupe) {
        List<String> wrong = new TreeSet<>(troupe.queries().keySet())
                .stream()
                        .flatMap(name -> troupe.of(name).answers().stream()
                                .flatMap(answer ->
                                        difference(spark.of(name).answers().getFirst(), answer).stream())
                                .map(problem -> name + ": " + problem))
                        .toList();
        System.out.println(wrong.isEmpty() ? "All of Troupe's results are Spark's." : String.join("\n", wrong));
        return wrong.isEmpty() ? 0 : 1;
    }

    boolean same(List<@Nullable Object> expected, List<@Nullable Object> actual) {
        return expected.size() == actual.size()
                && IntStream.range(0, expected.size()).allMatch(i -> sameValue(expected.get(i), actual.get(i)));
    }

    private boolean sameValue(@Nullable Object expected, @Nullable Object actual) {
        if (Objects.deepEquals(expected, actual)) {
            return true;
        }
        if (expected instanceof Double wanted && actual instanceof Double given) {
            return isNear(wanted, given, 0);
        }
        if (this == EXACT || !(expected instanceof Number wanted && actual instanceof Number given)) {
            return false;
        }
        return (wanted instanceof Double && given instanceof BigDecimal decimal)
                ? isNear(
                        wanted.doubleValue(),
                        decimal.doubleValue(),
                        decimal.ulp().doubleValue() / 2)
                : new BigDecimal(wanted.toString()).compareTo(new BigDecimal(given.toString())) == 0;
    }

    private static boolean isNear(double expected, double actual, double rounding) {
        return Math.abs(expected - actual) <= rounding + RELATIVE_ERROR * Math.abs(expected);
    }
}
