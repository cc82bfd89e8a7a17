/** Sorting and top-N, by radix on keys turned into 64-bit words. Read {@code Sorting} first, then {@code KeyWords}. */
@NullMarked
package dev.troupe.execution.sort;

import org.jspecify.annotations.NullMarked;
