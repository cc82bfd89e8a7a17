/** Reads ORC files. Read {@code OrcFormat} first. */
@NullMarked
package dev.troupe.storage.orc;

import org.jspecify.annotations.NullMarked;
