package dev.troupe;

/** What a write does when its target exists. The constants have Spark's names. */
public enum SaveMode {
    ErrorIfExists,
    Overwrite,
    Append,
    Ignore
}
