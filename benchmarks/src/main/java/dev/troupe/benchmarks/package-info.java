/** Times Troupe beside Spark and DuckDB, each in a JVM of its own, and checks its answers. Read {@code Bench} first. */
@NullMarked
package dev.troupe.benchmarks;

import org.jspecify.annotations.NullMarked;
