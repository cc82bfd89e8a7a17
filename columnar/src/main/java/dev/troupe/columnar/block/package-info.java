/** Rows as bytes, for the network and for spill files. Read {@code BlockFormat} first, then {@code BlockBuilder}. */
@NullMarked
package dev.troupe.columnar.block;

import org.jspecify.annotations.NullMarked;
