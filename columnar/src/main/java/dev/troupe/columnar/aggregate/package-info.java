/** The aggregate functions, each with its signature and its accumulator. Read {@code AggregateLibrary} first. */
@NullMarked
package dev.troupe.columnar.aggregate;

import org.jspecify.annotations.NullMarked;
