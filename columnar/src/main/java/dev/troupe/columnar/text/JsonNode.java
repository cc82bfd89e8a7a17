package dev.troupe.columnar.text;

import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.Arrays;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The values at one place in the type. */
abstract class JsonNode {
    final JsonDecoder decoder;
    final DataType type;
    final String path;
    /** Whether the place lies in an array or a map. If not, each row has one value. */
    private final boolean repeats;

    /** If it {@link #repeats}, the row that each value belongs to. */
    private int[] owners = new int[8];

    int size;

    JsonNode(JsonDecoder decoder, DataType type, String path, boolean repeats) {
        this.decoder = decoder;
        this.type = type;
        this.path = path;
        this.repeats = repeats;
    }

    static JsonNode of(JsonDecoder decoder, DataType type, String path, boolean repeats) {
        return switch (type) {
            case StructType struct -> new JsonStruct(decoder, struct, path, repeats, _ -> true);
            case ArrayType array ->
                new JsonRepeated(decoder, type, path, repeats, null, of(decoder, array.elementType(), path, true));
            case MapType map ->
                new JsonRepeated(
                        decoder,
                        type,
                        path,
                        repeats,
                        new JsonLeaf(decoder, map.keyType(), path, true, true),
                        of(decoder, map.valueType(), path, true));
            case Primitive _, DecimalType _, CharType _, IntervalType _ ->
                new JsonLeaf(decoder, type, path, repeats, true);
        };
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
        decoder.complain(path, text);
    }

    /** False, having taken nothing, if the token cannot start a value of the type. */
    abstract boolean readValue(JsonParser parser, JsonToken token);

    abstract void padNull();

    abstract Vector vector(JsonDecoder.Complaints complaints);

    private void count() {
        if (repeats) {
            owners = size < owners.length ? owners : Arrays.copyOf(owners, 2 * size);
            owners[size] = decoder.rows();
        }
        size++;
    }
}
