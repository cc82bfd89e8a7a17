package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.syntax.Expr;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** One text on its way through the parser: its tokens, its parameters, and the places in it. */
final class Source {
    /** An operator takes the parser through a few rules. */
    private static final int MAX_RULE_DEPTH = 3 * SqlParser.MAX_DEPTH;

    /** A state takes about 5 KB. */
    private static final Predictions PREDICTIONS = new Predictions(1 << 13);

    private final String sql;
    private final Map<String, Expr.Literal> parameters;
    private final List<Token> tokens;
    private final IdentityHashMap<Token, String> questionMarks = new IdentityHashMap<>();

    Source(String sql, Map<String, Expr.Literal> parameters) {
        if (sql.length() > SqlParser.MAX_LENGTH) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement has %d characters, and the most is %d."
                            .formatted(sql.length(), SqlParser.MAX_LENGTH));
        }
        this.sql = sql;
        this.parameters = parameters;
        Tokens all = Tokens.of(sql);

        Token unclosed = all.unclosed();
        if (unclosed != null) {
            String what = unclosed.getType() == SqlLexer.OPEN_QUOTE ? "quote" : "comment";
            throw new TroupeException(
                    ErrorCode.PARSE_SYNTAX_ERROR, "This " + what + " is never closed.", origin(unclosed));
        }
        scan(all.list());
        tokens = Identifiers.expand(TypeReader.separateClosings(all.list()), this);
    }

    /** Numbers the question marks, and checks parentheses before prediction looks ahead through them. */
    private void scan(List<Token> written) {
        int open = 0;
        for (Token token : written) {
            if (token.getType() == SqlLexer.QUESTION_MARK) {
                questionMarks.put(token, Integer.toString(questionMarks.size() + 1));
            } else if (token.getType() == SqlLexer.CLOSE) {
                open--;
            } else if (token.getType() == SqlLexer.OPEN && ++open > SqlParser.MAX_PARENTHESES) {
                throw new TroupeException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "More than " + SqlParser.MAX_PARENTHESES + " parentheses are open.",
                        origin(token));
            }
        }
    }

    /** A parser that throws at the first error. */
    SqlGrammar parser() {
        SqlGrammar parser = new DepthLimitedParser();
        PREDICTIONS.lendTo(parser);
        parser.setErrorHandler(new SyntaxErrors(this));
        return parser;
    }

    Expr.Literal parameter(SqlGrammar.ParameterContext marker) {
        return parameter(marker.stop, origin(marker));
    }

    /** The value for a question mark, or for the name after a colon. */
    Expr.Literal parameter(Token token, Origin origin) {
        String key = token.getType() == SqlLexer.QUESTION_MARK ? questionMarks.get(token) : Names.of(token);
        Expr.Literal value = parameters.get(key);
        if (value == null) {
            throw new TroupeException(
                    ErrorCode.UNBOUND_SQL_PARAMETER, "No value was given for parameter " + key + ".", origin);
        }
        return value;
    }

    /** The node as it was typed. */
    String text(ParserRuleContext node) {
        return sql.substring(node.start.getStartIndex(), node.stop.getStopIndex() + 1);
    }

    Origin origin(ParserRuleContext node) {
        return new Origin.SqlText(sql, node.start.getStartIndex(), node.stop.getStopIndex() + 1);
    }

    Origin origin(Token token) {
        int start = Math.max(0, token.getStartIndex());
        return new Origin.SqlText(sql, start, Math.max(start, token.getStopIndex() + 1));
    }

    TroupeException invalid(String problem, ParserRuleContext node) {
        return new TroupeException(ErrorCode.PARSE_SYNTAX_ERROR, problem, origin(node));
    }

    TroupeException unsupported(String feature, ParserRuleContext node) {
        return SyntaxErrors.unsupported(feature, origin(node));
    }

    TroupeException tooDeep(Token token) {
        return new TroupeException(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply.", origin(token));
    }

    private final class DepthLimitedParser extends SqlGrammar {
        private int depth;

        DepthLimitedParser() {
            super(new CommonTokenStream(new ListTokenSource(tokens)));
        }

        @Override
        public void enterRule(ParserRuleContext node, int state, int rule) {
            descend();
            super.enterRule(node, state, rule);
        }

        @Override
        public void enterRecursionRule(ParserRuleContext node, int state, int rule, int precedence) {
            descend();
            super.enterRecursionRule(node, state, rule, precedence);
        }

        @Override
        public void exitRule() {
            depth--;
            super.exitRule();
        }

        @Override
        public void unrollRecursionContexts(ParserRuleContext parent) {
            depth--;
            super.unrollRecursionContexts(parent);
        }

        private void descend() {
            if (++depth > MAX_RULE_DEPTH) {
                throw tooDeep(getCurrentToken());
            }
        }
    }
}
