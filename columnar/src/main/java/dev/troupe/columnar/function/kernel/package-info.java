/** The loops that functions run in, and the arithmetic and byte handling they share. Read {@code Kernel} first. */
@NullMarked
package dev.troupe.columnar.function.kernel;

import org.jspecify.annotations.NullMarked;
