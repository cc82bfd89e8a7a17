package dev.troupe.storage.orc.write;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.Locale;
import org.apache.orc.TypeDescription;

/** The ORC types that columns are stored as: the ones that Spark chooses. */
final class StoredTypes {
    /** Where Spark notes the SQL type of a column that ORC has no type for. */
    private static final String SQL_TYPE = "spark.sql.catalyst.type";

    private StoredTypes() {}

    static TypeDescription of(StructType schema) {
        if (schema.size() == 0) {
            throw new TroupeException(ErrorCode.UNSUPPORTED_FEATURE, "Rows with no columns cannot be written.");
        }
        ColumnNames.requireDistinct(schema.fields());
        TypeDescription struct = TypeDescription.createStruct();
        schema.fields().forEach(field -> struct.addField(checked(field.name()), of(field)));
        return struct;
    }

    /** orc-core's reader parses a name as if it stood in backquotes: it cuts one short at a backquote, and fails on none. */
    private static String checked(String name) {
        if (name.isEmpty() || name.contains("`")) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "The column '%s' needs another name: in ORC, a name cannot be empty or hold a backquote."
                            .formatted(name));
        }
        return name;
    }

    private static TypeDescription of(StructField field) {
        return switch (field.dataType()) {
            case DecimalType decimal ->
                TypeDescription.createDecimal().withScale(decimal.scale()).withPrecision(decimal.precision());
            case ArrayType(DataType element) -> TypeDescription.createList(of(new StructField(field.name(), element)));
            case MapType(DataType key, DataType value) ->
                TypeDescription.createMap(
                        of(new StructField(field.name(), key)), of(new StructField(field.name(), value)));
            case StructType struct -> of(struct);
            case CharType _ -> TypeDescription.createString();
            case IntervalType interval ->
                noted(interval.isYearMonth() ? TypeDescription.createInt() : TypeDescription.createLong(), interval);
            case Primitive primitive ->
                switch (primitive) {
                    case BOOLEAN -> TypeDescription.createBoolean();
                    case TINYINT -> TypeDescription.createByte();
                    case SMALLINT -> TypeDescription.createShort();
                    case INT -> TypeDescription.createInt();
                    case BIGINT -> TypeDescription.createLong();
                    case FLOAT -> TypeDescription.createFloat();
                    case DOUBLE -> TypeDescription.createDouble();
                    case STRING -> TypeDescription.createString();
                    case BINARY -> TypeDescription.createBinary();
                    case DATE -> TypeDescription.createDate();
                    case TIMESTAMP -> TypeDescription.createTimestamp();
                    case TIMESTAMP_NTZ -> noted(TypeDescription.createLong(), primitive);
                    case VOID ->
                        throw new TroupeException(
                                ErrorCode.UNSUPPORTED_FEATURE,
                                "The column `%s` is a bare NULL, which ORC cannot store. Cast it to a type."
                                        .formatted(field.name()));
                };
        };
    }

    private static TypeDescription noted(TypeDescription stored, DataType type) {
        return stored.setAttribute(SQL_TYPE, type.sql().toLowerCase(Locale.ROOT));
    }
}
