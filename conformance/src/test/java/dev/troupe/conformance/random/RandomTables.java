package dev.troupe.conformance.random;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tiny tables of the same columns, with few values and many NULLs. Fractions are halves, so that sums are exact.
 *
 * @param troupe the statements that make them in random layouts
 * @param duckDb those that make the same rows in DuckDB
 */
record RandomTables(List<String> troupe, List<String> duckDb) {
    static final List<String> NAMES = List.of("t0", "t1", "t2", "t3", "t4");
    /** Some come twice, so that more joins are on the columns that layouts use. */
    static final List<String> NUMBERS = List.of("id", "id", "k", "k", "k", "b", "b", "d", "f");

    static final String TEXT = "s";
    static final List<String> WORDS = List.of("''", "'a'", "'ab'", "'b'", "'B'");

    private static final String COLUMNS = "id INT%s, k INT%s, b BIGINT, d DECIMAL(6,1), f DOUBLE, s STRING";

    static RandomTables of(Dice dice) {
        RandomTables tables = new RandomTables(new ArrayList<>(), new ArrayList<>());
        int parentRows = 3 + dice.below(5);
        for (String name : NAMES) {
            boolean parent = name.equals(NAMES.getFirst());
            boolean child = !parent && dice.oneIn(3);
            String plain = COLUMNS.formatted("", "");
            String keyed =
                    COLUMNS.formatted(parent || dice.oneIn(2) ? " PRIMARY KEY" : "", child ? " REFERENCES t0" : "");
            tables.troupe.add("CREATE TABLE %s (%s) %s".formatted(name, keyed, layout(dice)));
            tables.duckDb.add("CREATE OR REPLACE TABLE %s (%s)".formatted(name, plain));
            int rows = parent ? parentRows : dice.oneIn(12) ? 0 : 1 + dice.below(9);
            if (rows > 0) {
                String insert = IntStream.range(0, rows)
                        .mapToObj(id -> row(dice, id, child ? parentRows : 5))
                        .collect(Collectors.joining(", ", "INSERT INTO " + name + " (id, k, b, d, f, s) VALUES ", ""));
                tables.troupe.add(insert);
                tables.duckDb.add(insert);
            }
        }
        return tables;
    }

    private static String row(Dice dice, int id, int keys) {
        return Stream.of(
                        Integer.toString(dice.below(keys)),
                        Integer.toString(dice.below(6) - 1),
                        Double.toString(dice.below(7) / 2.0),
                        Double.toString(dice.below(7) / 2.0),
                        dice.among(WORDS))
                .map(value -> dice.oneIn(5) ? "NULL" : value)
                .collect(Collectors.joining(", ", "(" + id + ", ", ")"));
    }

    private static String layout(Dice dice) {
        String partitions = dice.oneIn(6) ? "PARTITIONED BY (b) " : "";
        return partitions
                + switch (dice.below(6)) {
                    case 0 -> "";
                    case 1 -> "DISTRIBUTE BY REPLICATION";
                    default ->
                        "DISTRIBUTE BY HASH(%s) %s BUCKETS %s"
                                .formatted(
                                        dice.among(
                                                "k",
                                                "k",
                                                "k",
                                                "id",
                                                "id",
                                                "s",
                                                "d",
                                                "k, id",
                                                partitions.isEmpty() ? "b" : "k"),
                                        dice.among("", "", "SORTED BY (id)"),
                                        dice.among("2", "3", "3", "6"));
                };
    }
}
