package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.syntax.Hint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/**
 * Reads the hints in the comments after a {@code SELECT}. All have one form, a name and perhaps a list of arguments,
 * with commas or spaces between. What a name means is for later phases to say.
 */
final class HintReader {
    private static final Pattern COMMENT =
            Pattern.compile("\\s*+(?:--[^\\n]*+\\s*+)*+/\\*\\+(.*?)\\*/", Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
    private static final int MOST_DEPTH = SqlParser.MAX_PARENTHESES;

    private final Deque<Token> tokens;
    private final Origin origin;

    private HintReader(String body, Origin origin) {
        this.tokens = new ArrayDeque<>(Tokens.of(body).list());
        this.origin = origin;
    }

    /** The hints in the comments that follow a keyword. */
    static List<Hint> after(Origin.SqlText keyword) {
        String sql = keyword.sql();
        List<Hint> hints = new ArrayList<>();
        Matcher comment = COMMENT.matcher(sql).region(keyword.end(), sql.length());
        while (comment.lookingAt()) {
            new HintReader(comment.group(1), new Origin.SqlText(sql, comment.start(1), comment.end(1))).readInto(hints);
            comment.region(comment.end(), sql.length());
        }
        return hints;
    }

    private void readInto(List<Hint> hints) {
        while (!tokens.isEmpty()) {
            String name = word();
            hints.add(new Hint(name, skip(SqlLexer.OPEN) ? arguments(1) : List.of(), origin));
            skip(SqlLexer.COMMA);
        }
    }

    /** Up to the closing parenthesis. */
    private List<Hint.Argument> arguments(int depth) {
        if (depth > MOST_DEPTH) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED, "More than " + MOST_DEPTH + " parentheses are open.", origin);
        }
        List<Hint.Argument> arguments = new ArrayList<>();
        while (!skip(SqlLexer.CLOSE)) {
            arguments.add(skip(SqlLexer.OPEN) ? new Hint.Nested(arguments(depth + 1)) : atom());
            skip(SqlLexer.COMMA);
        }
        return arguments;
    }

    private Hint.Argument atom() {
        if (!tokens.isEmpty() && NUMBER.matcher(tokens.getFirst().getText()).matches()) {
            return new Hint.Count(Long.parseLong(tokens.removeFirst().getText()));
        }
        List<String> parts = new ArrayList<>();
        do {
            parts.add(word());
        } while (skip(SqlLexer.DOT));
        return new Hint.Name(parts);
    }

    /** Any token but punctuation will do, so that another engine's hint is passed over rather than refused. */
    private String word() {
        Token token = tokens.pollFirst();
        if (token == null
                || token.getType() == SqlLexer.OPEN
                || token.getType() == SqlLexer.CLOSE
                || token.getType() == SqlLexer.COMMA) {
            throw new TroupeException(
                    ErrorCode.PARSE_SYNTAX_ERROR,
                    "A hint is a name with arguments in parentheses, such as BROADCAST(t).",
                    origin);
        }
        String text = token.getText();
        boolean quoted = text.length() > 1 && "`'\"".indexOf(text.charAt(0)) >= 0;
        return quoted ? text.substring(1, text.length() - 1).replace("``", "`") : text;
    }

    private boolean skip(int type) {
        boolean there = !tokens.isEmpty() && tokens.getFirst().getType() == type;
        if (there) {
            tokens.removeFirst();
        }
        return there;
    }
}
