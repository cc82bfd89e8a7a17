/** Hashes of rows, and the table that numbers distinct keys. Read {@code Hashing} first, then {@code KeyTable}. */
@NullMarked
package dev.troupe.columnar.hash;

import org.jspecify.annotations.NullMarked;
