/** Rewrites that follow from keys, and from functional, inclusion and order dependencies. Read {@code RemoveJoinByForeignKey} first. */
@NullMarked
package dev.troupe.optimizer.normalize.dependency;

import org.jspecify.annotations.NullMarked;
