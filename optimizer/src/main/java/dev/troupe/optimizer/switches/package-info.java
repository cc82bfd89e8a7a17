/** Which rewrites a session allows, and which of them a query got. Read {@code Switches} first. */
@NullMarked
package dev.troupe.optimizer.switches;

import org.jspecify.annotations.NullMarked;
