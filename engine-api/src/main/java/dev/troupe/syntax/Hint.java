package dev.troupe.syntax;

import dev.troupe.Origin;
import java.util.List;

/** Advice to the optimizer, such as {@code BROADCAST(t)}. It never changes which rows a query returns. */
public record Hint(String name, List<Argument> arguments, Origin origin) {
    /** What stands between a hint's parentheses. */
    public sealed interface Argument {}

    /** A relation or a column. */
    public record Name(List<String> parts) implements Argument {}

    /** A whole number, such as a count of partitions. */
    public record Count(long value) implements Argument {}

    /** Arguments in parentheses of their own. */
    public record Nested(List<Argument> arguments) implements Argument {}
}
