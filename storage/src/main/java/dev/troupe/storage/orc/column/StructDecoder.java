package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.storage.orc.stream.Positions;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Structs. Each field is a child column with a row for each struct that is not NULL. Only wanted fields are read. */
final class StructDecoder implements ValueDecoder {
    private final List<DataType> types;
    /** Null for a field that the file lacks. */
    private final List<@Nullable ColumnReader> fields;

    StructDecoder(List<DataType> types, List<@Nullable ColumnReader> fields) {
        this.types = types;
        this.fields = fields;
    }

    @Override
    public void seek(Positions positions) {
        // A struct has no stream of values.
    }

    @Override
    public void load(int count) {
        fields.stream().filter(Objects::nonNull).forEach(field -> field.loadNext(count));
    }

    @Override
    public Vector all(int count) {
        return vector(count, (field, _) -> field.all());
    }

    @Override
    public Vector pick(int[] rows, int count, Scratch out) {
        return vector(count, (field, index) -> field.gather(rows, count, out.child(index)));
    }

    private Vector vector(int count, BiFunction<ColumnReader, Integer, Vector> read) {
        List<Vector> vectors = new ArrayList<>();
        for (ColumnReader field : fields) {
            vectors.add(
                    field == null
                            ? Vectors.constant(types.get(vectors.size()), null, count)
                            : read.apply(field, vectors.size()));
        }
        return new StructVector(vectors, null);
    }
}
