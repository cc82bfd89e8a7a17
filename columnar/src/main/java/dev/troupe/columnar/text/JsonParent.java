package dev.troupe.columnar.text;

import dev.troupe.types.DataType;
import java.util.Arrays;

/** Values that hold others. */
abstract class JsonParent extends JsonNode {
    boolean[] nulls = new boolean[8];

    JsonParent(JsonDecoder decoder, DataType type, String path, boolean repeats) {
        super(decoder, type, path, repeats);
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
