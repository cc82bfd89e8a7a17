/** Computes once what a query asks for several times. Read {@code Repeats} first. */
@NullMarked
package dev.troupe.optimizer.normalize.share;

import org.jspecify.annotations.NullMarked;
