/** Typed expressions over columns with query-wide ids. Read {@code Expression} first. */
@NullMarked
package dev.troupe.columnar.expression;

import org.jspecify.annotations.NullMarked;
