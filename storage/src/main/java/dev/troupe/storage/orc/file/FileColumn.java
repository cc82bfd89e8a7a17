package dev.troupe.storage.orc.file;

import dev.troupe.storage.scan.StoredField;
import dev.troupe.storage.scan.Widening;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file, or a part of one.
 *
 * @param id its place in the file's tree of types
 * @param type null if Troupe has no such type
 */
public record FileColumn(
        int id,
        String name,
        OrcProto.Type.Kind kind,
        @Nullable DataType type,
        List<FileColumn> children) implements StoredField {
    /** Where Spark notes the types that ORC lacks, which it stores as integers. */
    private static final String SPARK_TYPE = "spark.sql.catalyst.type";

    /** What ORC takes a decimal to be that was written before decimals had a precision. */
    private static final DecimalType UNSIZED_DECIMAL = new DecimalType(38, 10);

    static FileColumn of(int id, String name, OrcProto.Type type, List<FileColumn> children, ByteSource file) {
        return new FileColumn(
                id,
                name,
                type.getKind(),
                switch (type.getKind()) {
                    case BOOLEAN -> Primitive.BOOLEAN;
                    case BYTE -> Primitive.TINYINT;
                    case SHORT -> Primitive.SMALLINT;
                    case INT -> annotated(type, Primitive.INT);
                    case LONG -> annotated(type, Primitive.BIGINT);
                    case FLOAT -> Primitive.FLOAT;
                    case DOUBLE -> Primitive.DOUBLE;
                    case STRING -> Primitive.STRING;
                    case BINARY -> Primitive.BINARY;
                    case CHAR, VARCHAR ->
                        type.getMaximumLength() > 0
                                ? new CharType(type.getMaximumLength(), type.getKind() == OrcProto.Type.Kind.VARCHAR)
                                : Primitive.STRING;
                    case DATE -> Primitive.DATE;
                    case TIMESTAMP, TIMESTAMP_INSTANT -> Primitive.TIMESTAMP;
                    case DECIMAL -> decimal(type, file);
                    case LIST, MAP, STRUCT, UNION -> nested(type.getKind(), children);
                    case GEOMETRY, GEOGRAPHY -> null;
                },
                children);
    }

    /** The children that have a name, whatever its case. */
    List<FileColumn> fields(String wanted) {
        return children.stream()
                .filter(child -> child.name().equalsIgnoreCase(wanted))
                .toList();
    }

    private static @Nullable DataType nested(OrcProto.Type.Kind kind, List<FileColumn> children) {
        StructType parts = new StructType(children.stream()
                .flatMap(child -> Stream.ofNullable(child.type()).map(type -> new StructField(child.name(), type)))
                .toList());
        if (parts.size() < children.size()) {
            return null;
        }
        return switch (kind) {
            case LIST -> new ArrayType(parts.field(0).dataType());
            case MAP -> new MapType(parts.field(0).dataType(), parts.field(1).dataType());
            default -> parts;
        };
    }

    @Override
    public boolean widensTo(DataType wanted) {
        if (wanted instanceof StructType struct) {
            return (kind == OrcProto.Type.Kind.STRUCT || kind == OrcProto.Type.Kind.UNION)
                    && struct.fields().stream().allMatch(field -> {
                        List<FileColumn> matches = fields(field.name());
                        return matches.isEmpty()
                                || (matches.size() == 1 && matches.getFirst().widensTo(field.dataType()));
                    });
        }
        if (wanted.isNested()) {
            return kind == (wanted instanceof MapType ? OrcProto.Type.Kind.MAP : OrcProto.Type.Kind.LIST)
                    && IntStream.range(0, children.size())
                            .allMatch(i ->
                                    children.get(i).widensTo(wanted.children().get(i)));
        }
        return Widening.allows(type, wanted);
    }

    private static DecimalType decimal(OrcProto.Type type, ByteSource file) {
        int precision = type.getPrecision();
        if (precision == 0) {
            return UNSIZED_DECIMAL;
        }
        if (precision < 0
                || precision > DecimalType.MAX_PRECISION
                || type.getScale() < 0
                || type.getScale() > precision) {
            throw file.corrupt("a decimal column has an impossible precision or scale");
        }
        return new DecimalType(precision, type.getScale());
    }

    private static DataType annotated(OrcProto.Type type, Primitive stored) {
        for (OrcProto.StringPair attribute : type.getAttributesList()) {
            if (attribute.getKey().equals(SPARK_TYPE) && !attribute.getValue().equalsIgnoreCase(stored.sql())) {
                return storedAs(stored)
                        .filter(candidate -> candidate.sql().equalsIgnoreCase(attribute.getValue()))
                        .findAny()
                        .orElse(stored);
            }
        }
        return stored;
    }

    private static Stream<DataType> storedAs(Primitive stored) {
        List<IntervalType.Unit> units = List.of(IntervalType.Unit.values());
        Stream<IntervalType> intervals = units.stream()
                .flatMap(start -> units.stream().map(end -> new IntervalType(start, end)))
                .filter(interval -> interval.isYearMonth() == (stored == Primitive.INT));
        return Stream.concat(intervals, Stream.of(Primitive.TIMESTAMP_NTZ).filter(_ -> stored == Primitive.BIGINT));
    }
}
