package dev.troupe.columnar.text;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * The type that holds all the JSON values that it has been shown, by Spark's rules: whole numbers are {@code BIGINT},
 * fields are in the order of their names, and values of different kinds make a {@code STRING}.
 */
public final class JsonShape {
    /** The most fields that the objects at one place may have between them. */
    public static final int MOST_FIELDS = 20_480;

    private static final int EXACT_DOUBLE_DIGITS = 15;

    private enum Kind {
        BOOLEAN,
        LONG,
        /** A long that a double would round. */
        LARGE_LONG,
        HUGE,
        REAL,
        TEXT,
        ARRAY,
        OBJECT
    }

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    /** By each spelling of a key. Those that differ only in case are joined at the end. */
    private final Map<String, JsonShape> fields = new HashMap<>();

    private @Nullable JsonShape elements;

    /** Takes the value at the parser's current token. */
    public void see(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            kinds.add(Kind.OBJECT);
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                field(name).see(parser);
            }
        } else if (token == JsonToken.START_ARRAY) {
            kinds.add(Kind.ARRAY);
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements().see(parser);
            }
        } else if (token == JsonToken.VALUE_NUMBER_INT) {
            kinds.add(integer(parser));
        } else if (token != JsonToken.VALUE_NULL) {
            kinds.add(token.isBoolean() ? Kind.BOOLEAN : token.isNumeric() ? Kind.REAL : Kind.TEXT);
        }
    }

    public void include(JsonShape other) {
        kinds.addAll(other.kinds);
        other.fields.forEach((name, shape) -> field(name).include(shape));
        if (other.elements != null) {
            elements().include(other.elements);
        }
    }

    /** With {@code flatAsStrings}, numbers and booleans are strings too. */
    public DataType type(boolean flatAsStrings) {
        if (only(Kind.OBJECT) && !fields.isEmpty()) {
            Map<String, JsonShape> joined = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            new TreeMap<>(fields)
                    .forEach((name, shape) ->
                            joined.computeIfAbsent(name, _ -> new JsonShape()).include(shape));
            return new StructType(joined.entrySet().stream()
                    .map(field ->
                            new StructField(field.getKey(), field.getValue().type(flatAsStrings)))
                    .sorted(Comparator.comparing(StructField::name))
                    .toList());
        } else if (only(Kind.ARRAY)) {
            return new ArrayType(elements().type(flatAsStrings));
        } else if (flatAsStrings) {
            return Primitive.STRING;
        } else if (only(Kind.LONG, Kind.LARGE_LONG)) {
            return Primitive.BIGINT;
        } else if (only(Kind.LONG, Kind.LARGE_LONG, Kind.HUGE)) {
            return new DecimalType(DecimalType.MAX_PRECISION, 0);
        }
        return only(Kind.LONG, Kind.REAL)
                ? Primitive.DOUBLE
                : only(Kind.BOOLEAN) ? Primitive.BOOLEAN : Primitive.STRING;
    }

    private boolean only(Kind... allowed) {
        return !kinds.isEmpty() && List.of(allowed).containsAll(kinds);
    }

    private static Kind integer(JsonParser parser) {
        int length = parser.getStringLength();
        if (length <= EXACT_DOUBLE_DIGITS) {
            return Kind.LONG;
        } else if (parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return Kind.LARGE_LONG;
        }
        return parser.getDecimalValue().precision() <= DecimalType.MAX_PRECISION ? Kind.HUGE : Kind.TEXT;
    }

    private JsonShape field(String name) {
        JsonShape field = fields.get(name);
        if (field == null) {
            if (fields.size() == MOST_FIELDS) {
                throw new TroupeException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "JSON objects have more than %d different keys, such as '%s'. Give a schema that reads them as a MAP."
                                .formatted(MOST_FIELDS, name));
            }
            field = new JsonShape();
            fields.put(name, field);
        }
        return field;
    }

    private JsonShape elements() {
        if (elements == null) {
            elements = new JsonShape();
        }
        return elements;
    }
}
