package dev.troupe.columnar.function;

import dev.troupe.Origin;
import java.time.Instant;
import java.time.ZoneId;

/**
 * What a function may know about its call, besides the arguments.
 *
 * @param now the start of the query
 */
public record CallContext(Origin origin, ZoneId zone, Instant now) {}
