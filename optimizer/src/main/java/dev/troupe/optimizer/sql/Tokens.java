package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlLexer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of a text, without spaces and comments. Their positions are indexes into the string.
 *
 * @param unclosed the quote or the start of a comment that never ends, before which the tokens stop
 */
record Tokens(List<Token> list, @Nullable Token unclosed) {
    static Tokens of(String text) {
        // Fed UTF-16 units, the lexer counts as String does.
        SqlLexer lexer = new SqlLexer(
                CodePointCharStream.fromBuffer(CodePointBuffer.withChars(CharBuffer.wrap(text.toCharArray()))));
        List<Token> list = new ArrayList<>();
        Token comment = null;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            switch (token.getType()) {
                case SqlLexer.OPEN_QUOTE -> {
                    return new Tokens(list, token);
                }
                case SqlLexer.COMMENT_START -> comment = token;
                default -> list.add(token);
            }
        }
        return new Tokens(list, lexer._mode == Lexer.DEFAULT_MODE ? null : comment);
    }
}
