package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.text.Suggestions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Stops the parser at its first error, and tells a mistake from SQL that Troupe does not have. */
final class SyntaxErrors extends DefaultErrorStrategy {
    private static final List<String> FIRST_WORDS = List.of(
            "SELECT",
            "WITH",
            "VALUES",
            "TABLE",
            "EXPLAIN",
            "CREATE",
            "ALTER",
            "INSERT",
            "COPY",
            "TRUNCATE",
            "OPTIMIZE",
            "VACUUM",
            "DROP",
            "ANALYZE",
            "SHOW",
            "DESCRIBE",
            "SET",
            "RESET");

    /** How the statements start that Spark has and Troupe has not. */
    private static final Pattern OTHER_STATEMENTS = Pattern.compile(
            "(REFRESH|DESC(RIBE)?) FUNCTION|DECLARE|EXECUTE IMMEDIATE|SET VAR(IABLE)?|DROP TEMPORARY VAR(IABLE)?|BEGIN|CALL|LOAD DATA"
                    + "|ALTER (SCHEMA|DATABASE|NAMESPACE)|SHOW TABLE EXTENDED|COMMENT ON|INSERT OVERWRITE (LOCAL )?DIRECTORY|USE CATALOG|SHOW CURRENT"
                    + "|(CREATE( OR REPLACE)?|DROP)( TEMPORARY| TEMP)? FUNCTION"
                    + "|CREATE( OR REPLACE)? GLOBAL (TEMPORARY|TEMP) VIEW");

    private static final String TABLE = " \\S+( \\. \\S+)* ";

    /** Other forms of Spark's, by the words up to the one where the parser stops. */
    private static final Map<String, Pattern> OTHER_FORMS = Map.of(
            "this form of ALTER TABLE",
            Pattern.compile(
                    "ALTER TABLE" + TABLE
                            + "(ALTER|CHANGE|PARTITION|REPLACE|SET (SERDE\\w*|LOCATION)|(DROP|RENAME) COLUMNS?|ADD( IF NOT EXISTS)? PARTITION)( .*)?"),
            "this clause of CREATE VIEW",
            Pattern.compile("CREATE( OR REPLACE)?( TEMP\\w*)? VIEW" + TABLE + "(WITH|TBLPROPERTIES)"),
            "this clause of CREATE SCHEMA",
            Pattern.compile("CREATE (SCHEMA|DATABASE|NAMESPACE) .* (LOCATION|WITH)"),
            "SHOW of a partition",
            Pattern.compile("SHOW .* PARTITION"),
            "this form of ALTER VIEW",
            Pattern.compile("ALTER VIEW" + TABLE + "(AS|SET|UNSET)"),
            "DESCRIBE of a column, a partition or a schema",
            Pattern.compile("DESC(RIBE)?( TABLE)?( EXTENDED| FORMATTED)?" + TABLE + "[\\w`]+"));

    private static final Set<String> OTHER_JOINS = Set.of("ASOF JOIN", "APPROX NEAREST", "EXACT NEAREST");

    private static final int LONGEST_FORM = 16;
    private static final int LONGEST_START = 6;
    private static final int LONGEST_SHOWN = 40;

    private final Source source;

    SyntaxErrors(Source source) {
        this.source = source;
    }

    static TroupeException unsupported(String feature, Origin origin) {
        return new TroupeException(ErrorCode.UNSUPPORTED_FEATURE, "Troupe does not support " + feature + ".", origin);
    }

    @Override
    public void reportError(Parser parser, RecognitionException error) {
        throw failure(parser.getTokenStream(), error.getOffendingToken(), "");
    }

    @Override
    public Token recoverInline(Parser parser) {
        IntervalSet expected = parser.getExpectedTokens();
        String literal = expected.size() == 1 ? SqlLexer.VOCABULARY.getLiteralName(expected.getMinElement()) : null;
        throw failure(
                parser.getTokenStream(), parser.getCurrentToken(), literal == null ? "" : " Expected " + literal + ".");
    }

    /** Nothing is ever skipped in order to go on. */
    @Override
    public void sync(Parser parser) {}

    private TroupeException failure(TokenStream tokens, Token token, String hint) {
        ((BufferedTokenStream) tokens).fill(); // Reads to the end, so that every token can be asked for.
        String start = "";
        for (int i = 0; i < LONGEST_START; i++) {
            start = (start + " " + word(tokens, i)).strip();
            if (OTHER_STATEMENTS.matcher(start).matches()) {
                return unsupported("statements that start with " + start, source.origin(tokens.get(0)));
            }
        }
        int index = token.getTokenIndex();
        String form = otherForm(tokens, index);
        if (form != null) {
            return unsupported(form, source.origin(token));
        }
        if (token.getType() == SqlLexer.UNSUPPORTED_CLAUSE) {
            return unsupported(word(tokens, index), source.origin(token));
        }
        if (word(tokens, index - 1).equals("INTERVAL") && Set.of("AS", "::").contains(word(tokens, index - 2))) {
            return unsupported("an INTERVAL with no fields, such as DAY TO SECOND", source.origin(token));
        }
        if (token.getType() == SqlLexer.COLON
                && index > 0
                && tokens.get(index - 1).getType() == SqlLexer.WORD) {
            return unsupported("paths into VARIANT values", source.origin(token));
        }
        String text = token.getText();
        String place = token.getType() == Token.EOF
                ? "the end of the text"
                : "'" + (text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "…" : text) + "'";
        boolean firstWord = index == 0 && token.getType() == SqlLexer.WORD;
        return new TroupeException(
                ErrorCode.PARSE_SYNTAX_ERROR,
                "Syntax error at " + place + "." + (firstWord ? Suggestions.didYouMean(text, FIRST_WORDS) : hint),
                source.origin(token));
    }

    /** What Spark would read at the token where the parser stops, if that is known. */
    private static @Nullable String otherForm(TokenStream tokens, int index) {
        String before = word(tokens, index - 1);
        String here = word(tokens, index);
        if (word(tokens, 0).matches("CREATE|ALTER")
                && (here.equals("DEFAULT")
                        || (here.equals("ROW") && word(tokens, index + 1).equals("FORMAT")))) {
            return here.equals("ROW") ? "ROW FORMAT. Write USING csv, with OPTIONS" : "default values of columns";
        }
        if (here.equals("WITH") && word(tokens, index + 1).equals("ORDINALITY")) {
            return "WITH ORDINALITY. Write posexplode";
        }
        if (before.equals("FROM") && here.equals("FROM")) {
            return "FROM as a name without backquotes";
        }
        if (before.equals("=") && here.equals(">")) {
            return "named arguments";
        }
        if (here.equals("$") && word(tokens, index + 1).equals("{")) {
            return "${} substitution. Pass the value as a parameter";
        }
        if (here.equals("SELECT") && word(tokens, 0).equals("FROM")) {
            return "a query that starts with FROM";
        }
        if (before.equals("|") && here.equals(">")) {
            return "the pipe operator";
        }
        // The parser may have taken the first word of such a join for an alias, and stop only later.
        for (int i = 0; i <= index; i++) {
            String pair = word(tokens, i) + " " + word(tokens, i + 1);
            if (OTHER_JOINS.contains(pair)) {
                return pair;
            }
        }
        if (index > LONGEST_FORM) {
            return null;
        }
        String words =
                IntStream.rangeClosed(0, index).mapToObj(i -> word(tokens, i)).collect(Collectors.joining(" "));
        return OTHER_FORMS.entrySet().stream()
                .filter(form -> form.getValue().matcher(words).matches())
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(null);
    }

    private static String word(TokenStream tokens, int index) {
        return index < 0 || index >= tokens.size()
                ? ""
                : tokens.get(index).getText().toUpperCase(Locale.ROOT);
    }
}
