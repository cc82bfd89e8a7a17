/** What the aggregates that keep all of a group's values make of them. Read {@code Summary} first. */
@NullMarked
package dev.troupe.columnar.function.summary;

import org.jspecify.annotations.NullMarked;
