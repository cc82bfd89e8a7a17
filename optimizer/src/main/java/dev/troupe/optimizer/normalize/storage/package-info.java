/** Rewrites that let what a table knows of itself stand in for reading it. */
@NullMarked
package dev.troupe.optimizer.normalize.storage;

import org.jspecify.annotations.NullMarked;
