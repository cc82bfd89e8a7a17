/** Rewrites of single operators, one a file. {@code Normalizer} lists them in the order in which they are tried. */
@NullMarked
package dev.troupe.optimizer.normalize.rule;

import org.jspecify.annotations.NullMarked;
