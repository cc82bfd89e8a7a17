/** Writes ORC files with orc-core's writer. Read {@code OrcFileWriter} first. */
@NullMarked
package dev.troupe.storage.orc.write;

import org.jspecify.annotations.NullMarked;
