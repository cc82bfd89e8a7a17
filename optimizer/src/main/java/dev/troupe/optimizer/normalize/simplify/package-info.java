/** Rewrites of single expressions. Read {@code SimplifyExpressions} first. */
@NullMarked
package dev.troupe.optimizer.normalize.simplify;

import org.jspecify.annotations.NullMarked;
