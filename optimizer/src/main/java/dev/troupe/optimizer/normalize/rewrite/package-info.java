/** What rules and passes are, and what they share. Read {@code Rule} first. */
@NullMarked
package dev.troupe.optimizer.normalize.rewrite;

import org.jspecify.annotations.NullMarked;
