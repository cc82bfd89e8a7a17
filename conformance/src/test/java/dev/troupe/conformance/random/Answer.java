package dev.troupe.conformance.random;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of a query as sorted text, in which equal numbers of any type look the same. */
record Answer(List<String> rows) {
    static Answer of(List<List<Object>> rows) {
        return new Answer(rows.stream()
                .map(row -> row.stream().map(Answer::text).collect(Collectors.joining("|")))
                .sorted()
                .toList());
    }

    @Override
    public String toString() {
        return rows.toString();
    }

    private static String text(@Nullable Object value) {
        return value instanceof Number
                ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }
}
