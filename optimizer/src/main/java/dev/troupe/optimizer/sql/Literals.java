package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.StringContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TypedLiteralContext;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Expr.Literal;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads numbers, strings and literals that start with the name of their type. */
final class Literals {
    /** Longer than any DOUBLE written out in full. Converting digits takes time quadratic in their number. */
    private static final int LONGEST_NUMBER = 1100;

    private static final int DIGITS_OF_ANY_INT = 9;
    private static final String ESCAPE =
            "\\\\(?:u(\\p{XDigit}{4})|U(00(?:0\\p{XDigit}|10)\\p{XDigit}{4})|([01][0-7]{2})|(.))";
    private static final Pattern IN_SINGLE_QUOTES = Pattern.compile(ESCAPE + "|''", Pattern.DOTALL);
    private static final Pattern IN_DOUBLE_QUOTES = Pattern.compile(ESCAPE + "|\"\"", Pattern.DOTALL);

    private Literals() {}

    /** A number token, perhaps after a minus sign. Without a suffix it has the narrowest type from INT up. */
    static Literal number(String token, Origin origin) {
        String text = token.toUpperCase(Locale.ROOT);
        try {
            if (text.length() > LONGEST_NUMBER) {
                throw new NumberFormatException();
            }
            String digits = text.substring(0, text.length() - (text.endsWith("BD") ? 2 : 1));
            return switch (text.charAt(text.length() - 1)) {
                case 'Y' -> new Literal(Byte.valueOf(digits), Primitive.TINYINT);
                case 'S' -> new Literal(Short.valueOf(digits), Primitive.SMALLINT);
                case 'L' -> new Literal(Long.valueOf(digits), Primitive.BIGINT);
                case 'F' -> finite(Float.valueOf(digits), Primitive.FLOAT);
                case 'D' ->
                    text.endsWith("BD")
                            ? decimal(new BigDecimal(digits))
                            : finite(Double.valueOf(digits), Primitive.DOUBLE);
                default -> unsuffixed(text);
            };
        } catch (NumberFormatException _) {
            throw new TroupeException(
                    ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE, "This number is out of the range of its type.", origin);
        }
    }

    private static Literal unsuffixed(String text) {
        if (text.contains("E")) {
            return finite(Double.valueOf(text), Primitive.DOUBLE);
        }
        if (text.contains(".")) {
            return decimal(new BigDecimal(text));
        }
        if (text.length() <= DIGITS_OF_ANY_INT) {
            return new Literal(Integer.valueOf(text), Primitive.INT);
        }
        BigInteger value = new BigInteger(text);
        if (value.bitLength() < Integer.SIZE) {
            return new Literal(value.intValue(), Primitive.INT);
        }
        return value.bitLength() < Long.SIZE
                ? new Literal(value.longValue(), Primitive.BIGINT)
                : decimal(new BigDecimal(value));
    }

    private static Literal finite(Number value, Primitive type) {
        if (Double.isInfinite(value.doubleValue())) {
            throw new NumberFormatException();
        }
        return new Literal(value, type);
    }

    private static Literal decimal(BigDecimal value) {
        int scale = Math.max(0, value.scale());
        long precision = Math.max(0, (long) value.precision() - value.scale()) + scale;
        if (precision > DecimalType.MAX_PRECISION) {
            throw new NumberFormatException();
        }
        return new Literal(value.setScale(scale), new DecimalType((int) precision, scale));
    }

    /** Adjacent strings are one. */
    static String string(StringContext string) {
        return string.STRING().stream().map(part -> string(part.getText())).collect(Collectors.joining());
    }

    /** The value of a string token. */
    static String string(String token) {
        char quote = token.charAt(token.length() - 1);
        if (token.charAt(0) != quote) {
            return token.substring(2, token.length() - 1);
        }
        String body = token.substring(1, token.length() - 1);
        if (body.indexOf('\\') < 0 && body.indexOf(quote) < 0) {
            return body;
        }
        return (quote == '"' ? IN_DOUBLE_QUOTES : IN_SINGLE_QUOTES)
                .matcher(body)
                .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape)));
    }

    private static String unescape(MatchResult escape) {
        String hex = escape.group(1) != null ? escape.group(1) : escape.group(2);
        if (hex != null) {
            return Character.toString(Integer.parseInt(hex, 16));
        }
        if (escape.group(3) != null) {
            return Character.toString(Integer.parseInt(escape.group(3), 8));
        }
        return switch (escape.group(4)) {
            case null -> escape.group().substring(1);
            case "0" -> "\0";
            case "b" -> "\b";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "Z" -> "\u001A";
            // These keep their backslash, for LIKE to find.
            case "%", "_" -> escape.group();
            default -> escape.group(4);
        };
    }

    static Expr typed(TypedLiteralContext literal, Source source) {
        String text = string(literal.STRING().getText());
        Origin origin = source.origin(literal);
        return switch (literal.start.getText().toUpperCase(Locale.ROOT)) {
            case "DATE" -> new Expr.TypedLiteral(text, Primitive.DATE, origin);
            case "TIMESTAMP", "TIMESTAMP_LTZ" -> new Expr.TypedLiteral(text, Primitive.TIMESTAMP, origin);
            case "TIMESTAMP_NTZ" -> new Expr.TypedLiteral(text, Primitive.TIMESTAMP_NTZ, origin);
            case "X" -> {
                if (!text.chars().allMatch(HexFormat::isHexDigit)) {
                    throw source.invalid("A binary literal holds only hexadecimal digits.", literal);
                }
                yield new Literal(HexFormat.of().parseHex("0".repeat(text.length() % 2) + text), Primitive.BINARY);
            }
            case "TIME" -> throw source.unsupported("the type TIME", literal);
            default ->
                throw source.invalid(
                        "Only DATE, TIMESTAMP, TIMESTAMP_NTZ, INTERVAL or X can stand before a string.", literal);
        };
    }
}
