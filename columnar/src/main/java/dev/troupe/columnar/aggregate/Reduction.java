package dev.troupe.columnar.aggregate;

/** The ways to fold a group's values into one. Each passes over NULL. */
public enum Reduction {
    COUNT,
    /** A sum that is 0 for no values: how counts are merged. */
    TOTAL,
    SUM,
    MIN,
    MAX
}
