/** The one evaluator of expressions, over batches. Read {@code Evaluator} first. */
@NullMarked
package dev.troupe.columnar.evaluate;

import org.jspecify.annotations.NullMarked;
