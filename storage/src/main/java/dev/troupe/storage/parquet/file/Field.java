package dev.troupe.storage.parquet.file;

import dev.troupe.columnar.vector.Lane;
import dev.troupe.storage.scan.StoredField;
import dev.troupe.storage.scan.Widening;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A column of a file, or a part of one. Lists and maps come in one form, whichever layout the file gives them. */
public sealed interface Field extends StoredField {

    /** The definition level from which on it is not NULL. */
    int definition();

    /** Null if Troupe has no such type. */
    @Nullable
    DataType type();

    Leaf firstLeaf();

    /** What a leaf's stored values stand for. */
    enum Meaning {
        AS_STORED,
        UNSIGNED,
        DECIMAL,
        DAYS,
        MILLIS,
        MICROS,
        NANOS,
        JULIAN_NANOS,
        UUID,
        HALF_FLOAT,
        MONTHS_DAYS_MILLIS
    }

    /**
     * Values, which have a chunk of their own in each row group.
     *
     * @param index its place among the file's leaves
     * @param repetition the number of lists around it
     * @param width the bytes of a plain value; 0 for booleans and for byte arrays of any length
     */
    record Leaf(
            String name,
            int index,
            int definition,
            int repetition,
            Type physical,
            int width,
            Meaning meaning,
            @Nullable DataType type)
            implements Field {
        @Override
        public Leaf firstLeaf() {
            return this;
        }

        @Override
        public boolean widensTo(DataType wanted) {
            return Widening.allows(type, wanted)
                    || (type == Primitive.VOID && !wanted.isNested())
                    // Hive and Impala do not mark their strings.
                    || (type == Primitive.BINARY && Lane.of(wanted) == Lane.BYTES)
                    || (isTimestamp(type) && isTimestamp(wanted))
                    || (meaning == Meaning.MONTHS_DAYS_MILLIS && wanted instanceof IntervalType);
        }

        private static boolean isTimestamp(@Nullable DataType type) {
            return type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ;
        }
    }

    /** A struct, or the entry of a map. It has at least one field. */
    record Group(String name, int definition, List<Field> fields) implements Field {
        /** The fields that have a name, whatever its case. */
        public List<Field> named(String wanted) {
            return fields.stream()
                    .filter(field -> field.name().equalsIgnoreCase(wanted))
                    .toList();
        }

        @Override
        public @Nullable StructType type() {
            List<StructField> known = fields.stream()
                    .flatMap(field -> Stream.ofNullable(field.type()).map(type -> new StructField(field.name(), type)))
                    .toList();
            return known.size() < fields.size() ? null : new StructType(known);
        }

        @Override
        public Leaf firstLeaf() {
            return fields.getFirst().firstLeaf();
        }

        @Override
        public boolean widensTo(DataType wanted) {
            return wanted instanceof StructType struct
                    && struct.fields().stream().allMatch(field -> {
                        List<Field> matches = named(field.name());
                        return matches.isEmpty()
                                || (matches.size() == 1 && matches.getFirst().widensTo(field.dataType()));
                    });
        }
    }

    /**
     * A list, or a map, whose element is a group of a key and a value. It has elements from the next definition level on.
     *
     * @param repetition the level at which its elements repeat
     */
    record Repeated(String name, int definition, int repetition, Field element, boolean isMap) implements Field {
        @Override
        public @Nullable DataType type() {
            return switch (element.type()) {
                case null -> null;
                case StructType entry
                when isMap ->
                    new MapType(entry.field(0).dataType(), entry.field(1).dataType());
                case DataType other -> new ArrayType(other);
            };
        }

        @Override
        public Leaf firstLeaf() {
            return element.firstLeaf();
        }

        @Override
        public boolean widensTo(DataType wanted) {
            return (isMap && element instanceof Group entry)
                    ? wanted instanceof MapType map
                            && entry.fields().getFirst().widensTo(map.keyType())
                            && entry.fields().getLast().widensTo(map.valueType())
                    : wanted instanceof ArrayType array && element.widensTo(array.elementType());
        }
    }
}
