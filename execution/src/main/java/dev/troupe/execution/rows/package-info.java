/** Keeps rows for joins and sorts, and hands them out again as views. Read {@code RowStore} first. */
@NullMarked
package dev.troupe.execution.rows;

import org.jspecify.annotations.NullMarked;
