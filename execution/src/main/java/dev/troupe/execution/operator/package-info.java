/** The operators that keep no rows: scans, filters, limits, expansion and constants. Read {@code TableScan} first. */
@NullMarked
package dev.troupe.execution.operator;

import org.jspecify.annotations.NullMarked;
