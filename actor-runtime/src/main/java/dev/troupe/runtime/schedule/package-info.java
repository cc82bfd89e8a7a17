/** Decides where each task runs, what it reads and when it starts. No actors here. Read {@code Placement} first. */
@NullMarked
package dev.troupe.runtime.schedule;

import org.jspecify.annotations.NullMarked;
