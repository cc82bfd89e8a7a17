package dev.troupe.runtime.history;

import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/**
 * The last statements that one session has parsed, by which their text is found again when they run. Parsing and running
 * are separate calls, and a remote client sends back an equal copy. Thread-safe.
 */
public final class StatementTexts {
    private static final int KEPT = 16;

    private record Parsed(Statement statement, String sql) {}

    private final Deque<Parsed> recent = new ArrayDeque<>();

    public synchronized void parsed(Statement statement, String sql) {
        recent.addFirst(new Parsed(statement, sql));
        if (recent.size() > KEPT) {
            recent.removeLast();
        }
    }

    /** The SQL of a statement, or a few words on one that DataFrame calls have built. */
    public synchronized String of(Statement statement) {
        Statement bare = statement instanceof Statement.Query(Relation relation)
                ? new Statement.Query(unwrapped(relation))
                : statement;
        for (Iterator<Parsed> each = recent.iterator(); each.hasNext(); ) {
            Parsed parsed = each.next();
            if (same(parsed.statement(), bare)) {
                // Only a query can run again without being parsed again.
                if (!(bare instanceof Statement.Query)) {
                    each.remove();
                }
                return parsed.sql();
            }
        }
        return "DataFrame: "
                + switch (statement) {
                    case Statement.OnCatalog change ->
                        change.command().getClass().getSimpleName() + " "
                                + change.origin().describe();
                    case Statement.Write write -> "Write " + write.origin().describe();
                    case Statement other -> other.getClass().getSimpleName();
                };
    }

    /** A statement that is too deep to compare still runs, though without its text. */
    private static boolean same(Statement one, Statement other) {
        try {
            return one.equals(other);
        } catch (StackOverflowError _) {
            return false;
        }
    }

    /** Without what {@code Session.sql} puts around a query. */
    private static Relation unwrapped(Relation relation) {
        if (relation instanceof Relation.Tagged tagged) {
            return unwrapped(tagged.input());
        }
        return relation instanceof Relation.Pinned pinned ? unwrapped(pinned.input()) : relation;
    }
}
