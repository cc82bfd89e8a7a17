/** Columns of values in primitive arrays, and the batches made of them. Read {@code Vector} first, then {@code Batch}. */
@NullMarked
package dev.troupe.columnar.vector;

import org.jspecify.annotations.NullMarked;
