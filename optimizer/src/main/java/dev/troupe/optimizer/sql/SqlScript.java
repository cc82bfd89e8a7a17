package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/**
 * A text cut at the semicolons that stand outside strings, quoted names and comments.
 *
 * @param statements those that a semicolon ends, without it and without the comments around them; none is empty
 * @param rest what follows the last semicolon, from its first token on; empty if that is only spaces and comments
 */
public record SqlScript(List<String> statements, String rest) {
    public static SqlScript split(String text) {
        Tokens tokens = Tokens.of(text);
        List<String> statements = new ArrayList<>();
        Token first = null;
        int end = 0;
        for (Token token : tokens.list()) {
            if (token.getType() != SqlLexer.SEMICOLON) {
                first = first == null ? token : first;
                end = token.getStopIndex() + 1;
            } else if (first != null) {
                statements.add(text.substring(first.getStartIndex(), end));
                first = null;
            }
        }
        first = first == null ? tokens.unclosed() : first;
        return new SqlScript(List.copyOf(statements), first == null ? "" : text.substring(first.getStartIndex()));
    }

    /** Whether the text ends inside a statement, so that a shell should ask for more. */
    public boolean isUnfinished() {
        return !rest.isEmpty();
    }

    /** The statements of a complete script, in which the last one needs no semicolon. */
    public List<String> all() {
        return isUnfinished()
                ? Stream.concat(statements.stream(), Stream.of(rest)).toList()
                : statements;
    }
}
