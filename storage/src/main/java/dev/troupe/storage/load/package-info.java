/** Statements that consume a query's rows on the workers and commit on the driver. Read {@code Load} first. */
@NullMarked
package dev.troupe.storage.load;

import org.jspecify.annotations.NullMarked;
