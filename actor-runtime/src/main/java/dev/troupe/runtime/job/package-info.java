/**
 * Runs submitted jobs. A job's driver is a process of its own, and an ordinary client of its node's gateway, so that
 * nothing it does can end the node. Read {@code JobRunner} first.
 */
@NullMarked
package dev.troupe.runtime.job;

import org.jspecify.annotations.NullMarked;
