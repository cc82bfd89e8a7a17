package dev.troupe.conformance.golden;

/** How Troupe's answer to one statement compares with Spark's. */
record Verdict(String file, GoldenFile.Entry entry, Outcome outcome, String answer) {
    private static final int WIDTH = 230;

    enum Outcome {
        MATCH,
        /** The same values, under other column names or types. */
        OTHER_SCHEMA,
        RIGHTLY_REJECTED,
        NOT_SUPPORTED,
        OTHER_ERROR,
        /** The same rows, in another order only where the ORDER BY leaves it open. */
        OTHER_TIES,
        /** The same rows, in an order that Spark's ORDER BY would not give. */
        OTHER_ORDER,
        DIFFERENT_VALUE,
        WRONGLY_ACCEPTED;

        boolean passes() {
            return this == MATCH || this == OTHER_SCHEMA || this == OTHER_TIES || this == RIGHTLY_REJECTED;
        }
    }

    /** The statement as differences.txt names it. */
    String id() {
        return file + " " + entry.number();
    }

    String describe() {
        String expected = outcome == Outcome.OTHER_SCHEMA ? entry.schema() : entry.summary();
        boolean failed = outcome == Outcome.NOT_SUPPORTED || outcome == Outcome.OTHER_ERROR;
        return id() + " " + outcome + ": " + line(entry.sql()) + (failed ? "" : "\n  spark  " + line(expected))
                + "\n  troupe " + line(answer);
    }

    private static String line(String text) {
        String flat = text.replaceAll("\n\\s*", " ¶ ");
        return flat.length() > WIDTH ? flat.substring(0, WIDTH) + "…" : flat;
    }
}
