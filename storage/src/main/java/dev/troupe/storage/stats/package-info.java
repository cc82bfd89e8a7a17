/** Sketches of columns, which writers collect and commits merge. Read {@code ColumnTally} first. */
@NullMarked
package dev.troupe.storage.stats;

import org.jspecify.annotations.NullMarked;
