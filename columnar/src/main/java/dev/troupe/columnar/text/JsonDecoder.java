package dev.troupe.columnar.text;

import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.io.SerializedString;

/**
 * Gathers JSON values, one for each row, into a vector of any type. Keys match fields whatever their case, and other
 * keys are passed over. A string column takes any value as its JSON text. It belongs to one thread.
 */
public final class JsonDecoder {
    /** Hears of a value that does not fit its type, and has become NULL. */
    public interface Complaints {
        void invalid(int row, String path, String complaint);
    }

    private record Complaint(int row, String path, String text) {}

    private static final Pattern HALF_CHARACTER = Pattern.compile("\\p{Cs}");

    private final TextStyle style;
    private final Node root;
    /** Those that were found while reading. The others show when the texts are converted. */
    private final List<Complaint> misfits = new ArrayList<>();

    private int rows;
    private final boolean forFiles;

    /**
     * By the rules of Spark's {@code from_json}: a JSON string is a misfit for an integer or a boolean, whatever it spells, and
     * half a surrogate pair becomes a question mark.
     */
    public JsonDecoder(DataType type, TextStyle style) {
        this.style = style;
        forFiles = false;
        root = node(type, "", false);
    }

    /** For the records of a file. Of the fields that are not {@code needed}, values are checked as ever, but their vectors may hold anything. */
    public JsonDecoder(StructType type, TextStyle style, IntPredicate needed) {
        this.style = style;
        forFiles = true;
        root = new Struct(type, "", false, needed);
    }

    /** Adds the value at the parser's current token. If the parser throws, no row has been added. */
    public void add(JsonParser parser) {
        try {
            root.read(parser, parser.currentToken());
        } catch (RuntimeException e) {
            truncate(rows);
            throw e;
        }
        rows++;
    }

    public void addNull() {
        root.addNull();
        rows++;
    }

    public int rows() {
        return rows;
    }

    /** Forgets all rows but the first {@code count}. */
    public void truncate(int count) {
        root.truncate(count);
        misfits.removeIf(misfit -> misfit.row() >= count);
        rows = count;
    }

    /** The rows so far, valid until the decoder changes. */
    public Vector vector(Complaints complaints) {
        misfits.forEach(misfit -> complaints.invalid(misfit.row(), misfit.path(), misfit.text()));
        return root.vector(complaints);
    }

    private Node node(DataType type, String path, boolean repeats) {
        return switch (type) {
            case StructType struct -> new Struct(struct, path, repeats, _ -> true);
            case ArrayType array -> new Repeated(type, path, repeats, null, node(array.elementType(), path, true));
            case MapType map ->
                new Repeated(
                        type,
                        path,
                        repeats,
                        new Leaf(map.keyType(), path, true, true),
                        node(map.valueType(), path, true));
            case Primitive _, DecimalType _, CharType _, IntervalType _ -> new Leaf(type, path, repeats, true);
        };
    }

    /** The values at one place in the type. */
    private abstract class Node {
        final DataType type;
        final String path;
        /** Whether the place lies in an array or a map. If not, each row has one value. */
        private final boolean repeats;

        /** If it {@link #repeats}, the row that each value belongs to. */
        private int[] owners = new int[8];

        int size;

        Node(DataType type, String path, boolean repeats) {
            this.type = type;
            this.path = path;
            this.repeats = repeats;
        }

        final void read(JsonParser parser, JsonToken token) {
            if (token == JsonToken.VALUE_NULL) {
                addNull();
            } else if (readValue(parser, token)) {
                count();
            } else {
                refuse(parser, token);
            }
        }

        private void refuse(JsonParser parser, JsonToken token) {
            String found = token == JsonToken.START_OBJECT
                    ? "an object"
                    : token == JsonToken.START_ARRAY ? "an array" : "a single value";
            complain(found + " is not a valid " + type.sql());
            parser.skipChildren();
            addNull();
        }

        final void addNull() {
            padNull();
            count();
        }

        final int rowOf(int value) {
            return repeats ? owners[value] : value;
        }

        void truncate(int rowCount) {
            size = rowCount == 0 ? 0 : size;
            while (size > 0 && rowOf(size - 1) >= rowCount) {
                size--;
            }
        }

        final void complain(String text) {
            misfits.add(new Complaint(rows, path, text));
        }

        /** False, having taken nothing, if the token cannot start a value of the type. */
        abstract boolean readValue(JsonParser parser, JsonToken token);

        abstract void padNull();

        abstract Vector vector(Complaints complaints);

        private void count() {
            if (repeats) {
                owners = size < owners.length ? owners : Arrays.copyOf(owners, 2 * size);
                owners[size] = rows;
            }
            size++;
        }
    }

    /** Values that hold others. */
    private abstract class Parent extends Node {
        boolean[] nulls = new boolean[8];

        Parent(DataType type, String path, boolean repeats) {
            super(type, path, repeats);
        }

        @Override
        final void padNull() {
            end(true);
        }

        /** Completes the next value, NULL or not. */
        void end(boolean isNull) {
            nulls = size < nulls.length ? nulls : Arrays.copyOf(nulls, 2 * size);
            nulls[size] = isNull;
        }
    }

    private final class Leaf extends Node {
        private final TextColumn texts;

        private final boolean strings;
        /** A string that no one asks for is checked, but not kept. */
        private final boolean ignored;

        Leaf(DataType type, String path, boolean repeats, boolean needed) {
            super(type, path, repeats);
            texts = TextColumn.of(type, style);
            strings = Lane.of(type) == Lane.BYTES;
            ignored = !needed && type == Primitive.STRING;
        }

        @Override
        boolean readValue(JsonParser parser, JsonToken token) {
            if (type == Primitive.BINARY) {
                return token == JsonToken.VALUE_STRING && readBase64(parser.getString());
            } else if (token.isStructStart()) {
                if (ignored) {
                    parser.skipChildren();
                } else if (strings) {
                    texts.add(copy(parser).getBytes(StandardCharsets.UTF_8));
                }
                return strings;
            } else if (!forFiles
                    && token == JsonToken.VALUE_STRING
                    && (type.isIntegral() || type == Primitive.BOOLEAN)) {
                return false;
            }
            char[] text = parser.getStringCharacters();
            int from = parser.getStringOffset();
            int to = from + parser.getStringLength();
            if (strings && forFiles && hasSurrogate(text, from, to) && refusesHalfCharacter(text, from, to)) {
                padNull();
            } else if (!ignored) {
                texts.add(text, from, to);
            }
            return true;
        }

        private static boolean hasSurrogate(char[] text, int from, int to) {
            for (int at = from; at < to; at++) {
                if (Character.isSurrogate(text[at])) {
                    return true;
                }
            }
            return false;
        }

        /** An escape can spell half a surrogate pair, which UTF-8 cannot hold. */
        private boolean refusesHalfCharacter(char[] text, int from, int to) {
            int at = from;
            while (at < to) {
                int point = Character.codePointAt(text, at, to);
                if (Character.getType(point) == Character.SURROGATE) {
                    complain(escape(text[at])
                            + " is half of a character. With the mode PERMISSIVE, such a string is NULL");
                    return true;
                }
                at += Character.charCount(point);
            }
            return false;
        }

        private static String escape(char unit) {
            return "\\u" + HexFormat.of().toHexDigits(unit);
        }

        private boolean readBase64(String text) {
            try {
                texts.add(Base64.getDecoder().decode(text));
                return true;
            } catch (IllegalArgumentException _) {
                return false;
            }
        }

        /** The array or object at the parser's token, with its numbers, and any half of a character, as they were written. */
        private static String copy(JsonParser parser) {
            StringWriter text = new StringWriter();
            try (JsonGenerator json = JsonSyntax.DEFAULT.createGenerator(ObjectWriteContext.empty(), text)) {
                int depth = 0;
                for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
                    if (token.isNumeric()) {
                        json.writeNumber(parser.getString());
                    } else {
                        json.copyCurrentEvent(parser);
                    }
                    depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                    if (depth == 0) {
                        break;
                    }
                }
            }
            return HALF_CHARACTER
                    .matcher(text.getBuffer())
                    .replaceAll(
                            half -> Matcher.quoteReplacement(escape(half.group().charAt(0))));
        }

        @Override
        void padNull() {
            if (!ignored) {
                texts.addNull();
            }
        }

        @Override
        void truncate(int rowCount) {
            super.truncate(rowCount);
            texts.truncate(ignored ? 0 : size);
        }

        @Override
        Vector vector(Complaints complaints) {
            Vector values = texts.convert();
            for (int i = texts.nextInvalid(values, 0); i >= 0; i = texts.nextInvalid(values, i + 1)) {
                complaints.invalid(rowOf(i), path, texts.complaint(i));
            }
            return values;
        }
    }

    private final class Struct extends Parent {
        private final SerializedString[] names;
        private final Node[] fields;
        private final Map<String, Integer> positions = new HashMap<>();

        Struct(StructType type, String path, boolean repeats, IntPredicate needed) {
            super(type, path, repeats);
            names = type.names().stream().map(SerializedString::new).toArray(SerializedString[]::new);
            fields = new Node[names.length];
            for (int i = 0; i < names.length; i++) {
                DataType fieldType = type.field(i).dataType();
                String fieldPath = path.isEmpty() ? names[i].getValue() : path + "." + names[i].getValue();
                fields[i] = fieldType.isNested()
                        ? node(fieldType, fieldPath, repeats)
                        : new Leaf(fieldType, fieldPath, repeats, needed.test(i));
                positions.put(names[i].getValue(), i);
                positions.putIfAbsent(names[i].getValue().toLowerCase(Locale.ROOT), i);
            }
        }

        @Override
        boolean readValue(JsonParser parser, JsonToken token) {
            if (token != JsonToken.START_OBJECT) {
                return false;
            }
            // Keys mostly come in the same order, so the field after the last is tried first.
            int expected = 0;
            int found = 0;
            while (true) {
                boolean asExpected = names.length > 0 ? parser.nextName(names[expected]) : parser.nextToken() == null;
                if (!asExpected && parser.currentToken() != JsonToken.PROPERTY_NAME) {
                    break;
                }
                int position = asExpected ? expected : find(parser.currentName());
                JsonToken value = parser.nextToken();
                if (position < 0) {
                    parser.skipChildren();
                } else if (fields[position].size > size) {
                    fields[position].complain("the key occurs twice, counting other letter case");
                    parser.skipChildren();
                } else {
                    fields[position].read(parser, value);
                    found++;
                    expected = position + 1 < names.length ? position + 1 : 0;
                }
            }
            if (found == fields.length) {
                super.end(false);
            } else {
                end(false);
            }
            return true;
        }

        private int find(String name) {
            Integer exact = positions.get(name);
            return exact != null ? exact : positions.getOrDefault(name.toLowerCase(Locale.ROOT), -1);
        }

        @Override
        void end(boolean isNull) {
            super.end(isNull);
            for (Node field : fields) {
                if (field.size == size) {
                    field.addNull();
                }
            }
        }

        @Override
        void truncate(int rowCount) {
            super.truncate(rowCount);
            for (Node field : fields) {
                field.truncate(rowCount);
            }
        }

        @Override
        Vector vector(Complaints complaints) {
            return new StructVector(
                    Arrays.stream(fields).map(field -> field.vector(complaints)).toList(), nulls);
        }
    }

    /** Arrays, or with keys maps. */
    private final class Repeated extends Parent {
        private final @Nullable Leaf keys;
        private final Node elements;
        private final Set<String> seenKeys = new HashSet<>();
        private int[] starts = new int[8];
        private int[] ends = new int[8];

        Repeated(DataType type, String path, boolean repeats, @Nullable Leaf keys, Node elements) {
            super(type, path, repeats);
            this.keys = keys;
            this.elements = elements;
        }

        @Override
        boolean readValue(JsonParser parser, JsonToken token) {
            if (token != (keys == null ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
                return false;
            }
            seenKeys.clear();
            for (JsonToken next = parser.nextToken(); !next.isStructEnd(); next = parser.nextToken()) {
                if (keys == null) {
                    elements.read(parser, next);
                } else if (seenKeys.add(parser.currentName())) {
                    keys.read(parser, next);
                    elements.read(parser, parser.nextToken());
                } else {
                    complain("the key '" + parser.currentName() + "' occurs twice");
                    parser.nextToken();
                    parser.skipChildren();
                }
            }
            end(false);
            return true;
        }

        @Override
        void end(boolean isNull) {
            super.end(isNull);
            if (size == starts.length) {
                starts = Arrays.copyOf(starts, 2 * size);
                ends = Arrays.copyOf(ends, 2 * size);
            }
            starts[size] = size == 0 ? 0 : ends[size - 1];
            ends[size] = elements.size;
        }

        @Override
        void truncate(int rowCount) {
            super.truncate(rowCount);
            elements.truncate(rowCount);
            if (keys != null) {
                keys.truncate(rowCount);
            }
        }

        @Override
        Vector vector(Complaints complaints) {
            if (keys == null) {
                return new ArrayVector(elements.vector(complaints), starts, ends, nulls);
            }
            Vector keyValues = keys.vector(complaints);
            for (int i = 0; i < size && keyValues.nulls() != null; i++) {
                if (IntStream.range(starts[i], ends[i]).anyMatch(keyValues::isNull)) {
                    complaints.invalid(rowOf(i), path, "a key is not a valid " + keys.type.sql());
                    nulls[i] = true;
                }
            }
            return new ArrayVector(
                    new StructVector(List.of(keyValues, elements.vector(complaints)), null), starts, ends, nulls);
        }
    }
}
