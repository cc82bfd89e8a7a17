package dev.troupe.storage.parquet.file;

import static java.util.Objects.requireNonNull;

import dev.troupe.storage.parquet.file.Field.Meaning;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The SQL types of Parquet's physical types, under their newer (logical) or older (converted) annotations. */
final class LeafTypes {
    /** Troupe has no type for a time of day, so it is the time since midnight. */
    private static final IntervalType TIME = new IntervalType(IntervalType.Unit.HOUR, IntervalType.Unit.SECOND);

    private record Reading(Meaning meaning, @Nullable DataType type) {}

    private static final Reading UNSUPPORTED = new Reading(Meaning.AS_STORED, null);

    private final SchemaElement element;
    private final Type physical;

    private LeafTypes(SchemaElement element) {
        this.element = element;
        this.physical = requireNonNull(element.getType());
    }

    /** {@code noted} is the interval that Spark says it stored in the leaf. */
    static Field.Leaf leaf(
            SchemaElement element,
            int index,
            int definition,
            int repetition,
            @Nullable IntervalType noted,
            ByteSource file) {
        if (element.getType() == Type.FIXED_LEN_BYTE_ARRAY && element.getType_length() <= 0) {
            throw file.corrupt("a column has an impossible length");
        }
        LeafTypes types = new LeafTypes(element);
        Reading reading =
                element.getLogicalType() != null ? types.logical(element.getLogicalType()) : types.converted();
        boolean isInterval =
                noted != null && reading.type() == (noted.isYearMonth() ? Primitive.INT : Primitive.BIGINT);
        return new Field.Leaf(
                requireNonNull(element.getName()),
                index,
                definition,
                repetition,
                types.physical,
                types.width(),
                reading.meaning(),
                isInterval ? noted : reading.type());
    }

    private int width() {
        return switch (physical) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    }

    private Reading logical(LogicalType type) {
        return switch (type.getSetField()) {
            case STRING, ENUM, JSON -> text();
            case DECIMAL ->
                decimal(type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale());
            case DATE -> date();
            case TIME -> time(unit(requireNonNull(type.getTIME().getUnit())), TIME);
            case TIMESTAMP ->
                time(
                        unit(requireNonNull(type.getTIMESTAMP().getUnit())),
                        type.getTIMESTAMP().isIsAdjustedToUTC() ? Primitive.TIMESTAMP : Primitive.TIMESTAMP_NTZ);
            case INTEGER ->
                integer(type.getINTEGER().getBitWidth(), type.getINTEGER().isIsSigned());
            case UNKNOWN ->
                element.isSetConverted_type() ? converted() : new Reading(Meaning.AS_STORED, Primitive.VOID);
            case UUID -> fixed(16, Meaning.UUID, Primitive.STRING);
            case FLOAT16 -> fixed(2, Meaning.HALF_FLOAT, Primitive.FLOAT);
            case null, default -> converted();
        };
    }

    private Reading converted() {
        return switch (element.getConverted_type()) {
            case UTF8, ENUM, JSON -> text();
            case DECIMAL -> decimal(element.getPrecision(), element.getScale());
            case DATE -> date();
            case TIME_MILLIS -> time(Meaning.MILLIS, TIME);
            case TIME_MICROS -> time(Meaning.MICROS, TIME);
            case TIMESTAMP_MILLIS -> time(Meaning.MILLIS, Primitive.TIMESTAMP);
            case TIMESTAMP_MICROS -> time(Meaning.MICROS, Primitive.TIMESTAMP);
            case INT_8 -> integer(8, true);
            case INT_16 -> integer(16, true);
            case INT_32 -> integer(32, true);
            case INT_64 -> integer(64, true);
            case UINT_8 -> integer(8, false);
            case UINT_16 -> integer(16, false);
            case UINT_32 -> integer(32, false);
            case UINT_64 -> integer(64, false);
            case INTERVAL -> fixed(12, Meaning.MONTHS_DAYS_MILLIS, IntervalType.DAY_TO_SECOND);
            case BSON, MAP, MAP_KEY_VALUE, LIST -> bare();
            case null -> bare();
        };
    }

    private Reading bare() {
        return new Reading(
                physical == Type.INT96 ? Meaning.JULIAN_NANOS : Meaning.AS_STORED,
                switch (physical) {
                    case BOOLEAN -> Primitive.BOOLEAN;
                    case INT32 -> Primitive.INT;
                    case INT64 -> Primitive.BIGINT;
                    case INT96 -> Primitive.TIMESTAMP;
                    case FLOAT -> Primitive.FLOAT;
                    case DOUBLE -> Primitive.DOUBLE;
                    case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Primitive.BINARY;
                });
    }

    private Reading text() {
        return when(isBytes(), Meaning.AS_STORED, Primitive.STRING);
    }

    private Reading date() {
        return when(physical == Type.INT32, Meaning.DAYS, Primitive.DATE);
    }

    private Reading time(@Nullable Meaning unit, DataType type) {
        return unit == null ? UNSUPPORTED : when(isInteger(), unit, type);
    }

    private Reading fixed(int length, Meaning meaning, DataType type) {
        return when(isBytes() && width() == length, meaning, type);
    }

    private Reading decimal(int precision, int scale) {
        return precision < 1 || precision > DecimalType.MAX_PRECISION || scale < 0 || scale > precision
                ? UNSUPPORTED
                : when(isInteger() || isBytes(), Meaning.DECIMAL, new DecimalType(precision, scale));
    }

    /** An unsigned integer needs the next wider type. */
    private Reading integer(int bits, boolean signed) {
        DataType type = switch (signed ? bits : 2 * bits) {
            case 8 -> Primitive.TINYINT;
            case 16 -> Primitive.SMALLINT;
            case 32 -> Primitive.INT;
            case 64 -> Primitive.BIGINT;
            default -> new DecimalType(20, 0);
        };
        return when(
                bits == 64 ? physical == Type.INT64 : physical == Type.INT32 && (bits == 8 || bits == 16 || bits == 32),
                signed ? Meaning.AS_STORED : Meaning.UNSIGNED,
                type);
    }

    private static @Nullable Meaning unit(TimeUnit unit) {
        return switch (unit.getSetField()) {
            case MILLIS -> Meaning.MILLIS;
            case MICROS -> Meaning.MICROS;
            case NANOS -> Meaning.NANOS;
            case null -> null;
        };
    }

    private boolean isInteger() {
        return physical == Type.INT32 || physical == Type.INT64;
    }

    private boolean isBytes() {
        return physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
    }

    private static Reading when(boolean fitsPhysicalType, Meaning meaning, DataType type) {
        return fitsPhysicalType ? new Reading(meaning, type) : UNSUPPORTED;
    }
}
