/** Vectors from text and back, for text files and for functions on JSON. Read {@code TextColumn} first. */
@NullMarked
package dev.troupe.columnar.text;

import org.jspecify.annotations.NullMarked;
