package dev.troupe.columnar.text;

import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Arrays, or with keys maps. */
final class JsonRepeated extends JsonParent {
    private final @Nullable JsonLeaf keys;
    private final JsonNode elements;
    private final Set<String> seenKeys = new HashSet<>();
    private int[] starts = new int[8];
    private int[] ends = new int[8];

    JsonRepeated(
            JsonDecoder decoder,
            DataType type,
            String path,
            boolean repeats,
            @Nullable JsonLeaf keys,
            JsonNode elements) {
        super(decoder, type, path, repeats);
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
    Vector vector(JsonDecoder.Complaints complaints) {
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
