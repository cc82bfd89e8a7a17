/** Functions of timestamps: patterns, epochs, zones and units. Read {@code DatePattern} first. */
@NullMarked
package dev.troupe.columnar.function.time;

import org.jspecify.annotations.NullMarked;
