/** Passes that remove what nobody above looks at. Read {@code PruneColumns} first. */
@NullMarked
package dev.troupe.optimizer.normalize.prune;

import org.jspecify.annotations.NullMarked;
