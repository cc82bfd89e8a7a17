/** Hands partitions of any size to a user's function. Read {@code PartitionMapping} first. */
@NullMarked
package dev.troupe.execution.partition;

import org.jspecify.annotations.NullMarked;
