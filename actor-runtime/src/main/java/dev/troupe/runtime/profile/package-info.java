/** Adds up what the tasks of a query have measured. Read {@code Profiler} first. */
@NullMarked
package dev.troupe.runtime.profile;

import org.jspecify.annotations.NullMarked;
