/** The rewrites that always pay. Read {@code Normalizer} first. */
@NullMarked
package dev.troupe.optimizer.normalize;

import org.jspecify.annotations.NullMarked;
