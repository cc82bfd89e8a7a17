package dev.troupe.columnar.text;

import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.StructType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.SerializedString;

/** Objects, whose keys match fields whatever their case. */
final class JsonStruct extends JsonParent {
    private final SerializedString[] names;
    private final JsonNode[] fields;
    private final Map<String, Integer> positions = new HashMap<>();

    JsonStruct(JsonDecoder decoder, StructType type, String path, boolean repeats, IntPredicate needed) {
        super(decoder, type, path, repeats);
        names = type.names().stream().map(SerializedString::new).toArray(SerializedString[]::new);
        fields = new JsonNode[names.length];
        for (int i = 0; i < names.length; i++) {
            DataType fieldType = type.field(i).dataType();
            String fieldPath = path.isEmpty() ? names[i].getValue() : path + "." + names[i].getValue();
            fields[i] = fieldType.isNested()
                    ? JsonNode.of(decoder, fieldType, fieldPath, repeats)
                    : new JsonLeaf(decoder, fieldType, fieldPath, repeats, needed.test(i));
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
        for (JsonNode field : fields) {
            if (field.size == size) {
                field.addNull();
            }
        }
    }

    @Override
    void truncate(int rowCount) {
        super.truncate(rowCount);
        for (JsonNode field : fields) {
            field.truncate(rowCount);
        }
    }

    @Override
    Vector vector(JsonDecoder.Complaints complaints) {
        return new StructVector(
                Arrays.stream(fields).map(field -> field.vector(complaints)).toList(), nulls);
    }
}
