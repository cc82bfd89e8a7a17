package dev.troupe.conformance.logic;

/** What became of a query. All but the first and the last are differences between Spark's dialect and SQLite's. */
enum Outcome {
    MATCHED,
    /** It matches with {@code DIV} in the place of {@code /}, which in SQLite drops the fraction of two integers. */
    INTEGER_DIVISION,
    /** It matches with {@code DOUBLE} in the place of {@code REAL}, which in Spark has 32 bits. */
    REAL_IS_FLOAT,
    /** SQLite gives NULL, and Spark fails. */
    DIVISION_BY_ZERO,
    /** It overflows, and matches with {@code BIGINT} for each integer, as SQLite has it. */
    INTEGERS_OF_32_BITS,
    /** It matches without the plus before a column of text, which SQLite ignores and Spark takes for a cast to a number. */
    PLUS_BEFORE_TEXT,
    /** It is {@code x IN (subquery)} or its negation, which is false in Spark where SQLite gives NULL. */
    UNKNOWN_IN_IS_FALSE,
    /** It has a form that Spark refuses too. */
    REFUSED_AS_BY_SPARK,
    /** It comes after a statement that Spark does not have, and is not run. */
    AFTER_FOREIGN_STATEMENT,
    MISMATCHED
}
