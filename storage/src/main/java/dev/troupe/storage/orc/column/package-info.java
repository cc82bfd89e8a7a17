/** Turns a column's streams into vectors, decoding no more than is asked for. Read {@code ColumnReader} first. */
@NullMarked
package dev.troupe.storage.orc.column;

import org.jspecify.annotations.NullMarked;
