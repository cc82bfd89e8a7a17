/** The running engine: driver, stage and worker actors behind a session. Read {@code Engine} first. */
@NullMarked
package dev.troupe.runtime;

import org.jspecify.annotations.NullMarked;
