/** The statements that a node is running, and the last ones that it ran. Read {@code QueryHistory} first. */
@NullMarked
package dev.troupe.runtime.history;

import org.jspecify.annotations.NullMarked;
