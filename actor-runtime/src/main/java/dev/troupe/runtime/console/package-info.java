/** The web console and the metrics of a standalone node. Read {@code WebConsole} first. */
@NullMarked
package dev.troupe.runtime.console;

import org.jspecify.annotations.NullMarked;
