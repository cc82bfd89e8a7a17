package dev.troupe.types;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.text.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads types and lists of columns from their SQL text. */
final class TypeParser {
    private static final int MOST_LEVELS = 100;
    private static final int MICRO_DIGITS = 6;
    private static final Pattern TOKEN = Pattern.compile(
            "`(?:[^`]++|``)*+`|'(?:[^'\\\\]++|\\\\.|'')*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\p{L}\\d_]++|\\S");
    private static final DecimalType DEFAULT_DECIMAL = new DecimalType(10, 0);
    private static final Map<String, Primitive> ALIASES = Map.of(
            "BYTE",
            Primitive.TINYINT,
            "SHORT",
            Primitive.SMALLINT,
            "INTEGER",
            Primitive.INT,
            "LONG",
            Primitive.BIGINT,
            "REAL",
            Primitive.FLOAT,
            "TIMESTAMP_LTZ",
            Primitive.TIMESTAMP);
    private static final List<String> NAMES = Stream.concat(
                    Arrays.stream(Primitive.values()).map(Primitive::sql),
                    Stream.of("DECIMAL", "CHAR", "VARCHAR", "ARRAY", "MAP", "STRUCT"))
            .toList();

    private final String text;
    private final List<String> tokens;
    private int next;
    private int depth;

    private TypeParser(String text) {
        this.text = text;
        tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
    }

    /** A type, or a list of columns as a struct. */
    static DataType parse(String text) {
        TypeParser parser = new TypeParser(text);
        DataType type = parser.startsWithColumn() ? parser.fields() : parser.type();
        if (parser.next < parser.tokens.size()) {
            throw parser.expected("its end");
        }
        return type;
    }

    private boolean startsWithColumn() {
        boolean interval = peek(0).equals("INTERVAL") && unit(peek(1)) != null;
        boolean twoWords =
                List.of("CHARACTER VARYING", "CHAR VARYING", "DOUBLE PRECISION").contains(peek(0) + " " + peek(1));
        return !interval && !twoWords && (peek(1).equals(":") || isWord(peek(1)));
    }

    private DataType type() {
        if (++depth > MOST_LEVELS) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED, "A type cannot have more than " + MOST_LEVELS + " levels.");
        }
        if (!isWord(peek(0))) {
            throw expected("a type");
        }
        String name = peek(0);
        next++;
        DataType type = switch (name) {
            case "ARRAY", "MAP", "STRUCT" -> nested(name);
            case "INTERVAL" -> interval();
            case "DECIMAL", "DEC", "NUMERIC" -> {
                List<Integer> sizes = sizes();
                yield sizes.isEmpty()
                        ? DEFAULT_DECIMAL
                        : new DecimalType(sizes.getFirst(), sizes.size() == 1 ? 0 : sizes.get(1));
            }
            case "DOUBLE" -> {
                accept("PRECISION");
                yield primitive(name);
            }
            case "CHAR", "CHARACTER", "VARCHAR" -> {
                boolean varying = name.equals("VARCHAR") || accept("VARYING");
                List<Integer> sizes = sizes();
                if (sizes.size() != 1) {
                    throw invalid(name + " needs a length, as in " + name + "(10).");
                }
                yield new CharType(sizes.getFirst(), varying);
            }
            default -> primitive(name);
        };
        depth--;
        return type;
    }

    private DataType nested(String name) {
        expect("<");
        DataType type;
        if (name.equals("STRUCT")) {
            type = peek(0).equals(">") ? new StructType() : fields();
        } else if (name.equals("MAP")) {
            DataType key = type();
            expect(",");
            type = new MapType(key, type());
        } else {
            type = new ArrayType(type());
        }
        expect(">");
        return type;
    }

    private StructType fields() {
        List<StructField> fields = new ArrayList<>();
        do {
            String name = name();
            accept(":");
            DataType type = type();
            boolean required = accept("NOT");
            if (required) {
                expect("NULL");
            }
            if (accept("COMMENT") && !peek(0).isEmpty()) {
                next++;
            }
            fields.add(new StructField(name, type, !required));
        } while (accept(","));
        return new StructType(fields);
    }

    private String name() {
        boolean quoted = peek(0).length() > 1 && peek(0).startsWith("`");
        if (!quoted && !isWord(peek(0))) {
            throw expected("a name");
        }
        String token = tokens.get(next++);
        return quoted ? token.substring(1, token.length() - 1).replace("``", "`") : token;
    }

    private IntervalType interval() {
        if (!isWord(peek(0))) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "Troupe does not support an INTERVAL of both months and days. Name its fields, as in INTERVAL DAY TO SECOND.");
        }
        IntervalType.Unit start = nextUnit();
        IntervalType type = new IntervalType(start, accept("TO") ? nextUnit() : start);
        if (start.compareTo(type.end()) > 0) {
            throw invalid("An interval runs from a larger to a smaller of YEAR, MONTH, DAY, HOUR, MINUTE and SECOND.");
        }
        if (type.isYearMonth() && type.end().compareTo(IntervalType.Unit.MONTH) > 0) {
            throw invalid("An interval cannot mix years or months with days or less.");
        }
        return type;
    }

    private IntervalType.Unit nextUnit() {
        IntervalType.Unit unit = unit(peek(0));
        if (unit == null) {
            throw expected("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND");
        }
        next++;
        return unit;
    }

    private static IntervalType.@Nullable Unit unit(String word) {
        return Arrays.stream(IntervalType.Unit.values())
                .filter(unit -> word.equals(unit.name()) || word.equals(unit + "S"))
                .findAny()
                .orElse(null);
    }

    private List<Integer> sizes() {
        List<Integer> sizes = new ArrayList<>();
        if (accept("(")) {
            do {
                try {
                    sizes.add(Integer.valueOf(peek(0)));
                } catch (NumberFormatException _) {
                    throw invalid("The size of a type must be an INT.");
                }
                next++;
            } while (sizes.size() < 2 && accept(","));
            expect(")");
        }
        return sizes;
    }

    private Primitive primitive(String name) {
        Primitive type = Arrays.stream(Primitive.values())
                .filter(candidate -> candidate.name().equals(name))
                .findAny()
                .or(() -> Optional.ofNullable(ALIASES.get(name)))
                .orElseThrow(() -> new TroupeException(
                        ErrorCode.UNSUPPORTED_FEATURE,
                        "Troupe has no type " + name + "." + Suggestions.didYouMean(name, NAMES)));
        List<Integer> sizes = sizes();
        if (!sizes.isEmpty() && !name.startsWith("TIMESTAMP")) {
            throw invalid(name + " takes no size.");
        }
        if (!sizes.isEmpty() && !sizes.equals(List.of(MICRO_DIGITS))) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "Troupe does not support timestamps of another precision than microseconds.");
        }
        return type;
    }

    /** A token in upper case, or the empty string past the end. */
    private String peek(int ahead) {
        return next + ahead < tokens.size() ? tokens.get(next + ahead).toUpperCase(Locale.ROOT) : "";
    }

    private boolean accept(String token) {
        boolean found = peek(0).equals(token);
        next += found ? 1 : 0;
        return found;
    }

    private void expect(String token) {
        if (!accept(token)) {
            throw expected("`" + token + "`");
        }
    }

    private static boolean isWord(String token) {
        return !token.isEmpty() && (Character.isLetterOrDigit(token.codePointAt(0)) || token.charAt(0) == '_');
    }

    private TroupeException expected(String what) {
        String found = next < tokens.size() ? "`" + tokens.get(next) + "`" : "nothing more";
        return invalid("Expected %s, but found %s in the type '%s'.".formatted(what, found, text));
    }

    private static TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.PARSE_SYNTAX_ERROR, problem);
    }
}
