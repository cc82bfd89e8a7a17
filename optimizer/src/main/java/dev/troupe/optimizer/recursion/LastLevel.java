package dev.troupe.optimizer.recursion;

import dev.troupe.types.StructType;

/**
 * What a {@link Recursion} reads under its own name: the rows that its last level added.
 *
 * @param id tells apart the recursions of one query
 */
public record LastLevel(int id, String name, StructType schema) implements PendingTable {}
