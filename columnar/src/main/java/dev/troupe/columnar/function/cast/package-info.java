/** The conversions between SQL types. Read {@code CastKernels} first. */
@NullMarked
package dev.troupe.columnar.function.cast;

import org.jspecify.annotations.NullMarked;
