package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * Puts the tokens of a name in place of {@code IDENTIFIER('a.b')}, so that it may stand wherever a name may. Its text is
 * made of strings and parameters, and is never more than a name.
 */
final class Identifiers {
    static final String FUNCTION = "identifier";

    private Identifiers() {}

    static List<Token> expand(List<Token> tokens, Source source) {
        List<Token> result = new ArrayList<>(tokens.size());
        for (int i = 0; i < tokens.size(); i++) {
            int end = isWord(tokens.get(i), FUNCTION) ? endOfText(tokens, i + 1) : -1;
            if (end < 0) {
                result.add(tokens.get(i));
            } else {
                result.addAll(name(tokens.subList(i, end + 1), source));
                i = end;
            }
        }
        return result;
    }

    /** The error for an {@code IDENTIFIER} that has not been expanded. */
    static TroupeException notConstant(Origin origin) {
        return new TroupeException(
                ErrorCode.INVALID_QUERY,
                "IDENTIFIER takes a string: a constant, a parameter, or several joined by ||.",
                origin);
    }

    /** Where the parenthesis at {@code open} closes, if it holds nothing but constant text; otherwise -1. */
    private static int endOfText(List<Token> tokens, int open) {
        int depth = 0;
        for (int i = open; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean fits = switch (token.getType()) {
                case SqlLexer.OPEN -> ++depth > 0;
                case SqlLexer.CLOSE -> --depth >= 0 && i > open + 1;
                case SqlLexer.COMMA -> depth > 1;
                case SqlLexer.STRING, SqlLexer.QUESTION_MARK, SqlLexer.COLON, SqlLexer.CONCAT -> depth > 0;
                default ->
                    depth > 0
                            && (isParameter(tokens, i)
                                    || (isWord(token, "concat")
                                            && i + 1 < tokens.size()
                                            && tokens.get(i + 1).getType() == SqlLexer.OPEN));
            };
            if (!fits || depth == 0) {
                return fits ? i : -1;
            }
        }
        return -1;
    }

    private static List<Token> name(List<Token> clause, Source source) {
        Origin origin = source.origin(clause.getFirst());
        StringBuilder text = new StringBuilder();
        for (int i = 1; i < clause.size(); i++) {
            if (isParameter(clause, i)) {
                if (!(source.parameter(clause.get(i), origin).value() instanceof String value)) {
                    throw notConstant(origin);
                }
                text.append(value);
            } else if (clause.get(i).getType() == SqlLexer.STRING) {
                text.append(Literals.string(clause.get(i).getText()));
            }
        }
        List<Token> name = new ArrayList<>();
        for (String part : parts(text.toString(), origin)) {
            name.add(token(SqlLexer.DOT, ".", clause));
            name.add(token(SqlLexer.QUOTED_NAME, "`" + part.replace("`", "``") + "`", clause));
        }
        return name.subList(1, name.size());
    }

    private static List<String> parts(String text, Origin origin) {
        try {
            return new Source(text, Map.of())
                    .parser().wholeName().anyName().stream().map(Names::of).toList();
        } catch (TroupeException _) {
            throw new TroupeException(
                    ErrorCode.PARSE_SYNTAX_ERROR,
                    "'" + text + "' is not a name. Put backticks around each part that is not a plain word.",
                    origin);
        }
    }

    /** A token whose place is that of the whole clause. */
    private static Token token(int type, String text, List<Token> clause) {
        CommonToken token = new CommonToken(clause.getFirst());
        token.setType(type);
        token.setText(text);
        token.setStopIndex(clause.getLast().getStopIndex());
        return token;
    }

    private static boolean isParameter(List<Token> tokens, int index) {
        return tokens.get(index).getType() == SqlLexer.QUESTION_MARK
                || tokens.get(index - 1).getType() == SqlLexer.COLON;
    }

    private static boolean isWord(Token token, String word) {
        return token.getType() == SqlLexer.WORD
                && token.getStopIndex() - token.getStartIndex() + 1 == word.length()
                && token.getText().equalsIgnoreCase(word);
    }
}
