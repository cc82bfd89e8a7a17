package dev.troupe.types;

import java.util.List;

/** The types under the names that Spark gives them. */
public final class DataTypes {
    public static final DataType BooleanType = Primitive.BOOLEAN;
    public static final DataType ByteType = Primitive.TINYINT;
    public static final DataType ShortType = Primitive.SMALLINT;
    public static final DataType IntegerType = Primitive.INT;
    public static final DataType LongType = Primitive.BIGINT;
    public static final DataType FloatType = Primitive.FLOAT;
    public static final DataType DoubleType = Primitive.DOUBLE;
    public static final DataType StringType = Primitive.STRING;
    public static final DataType BinaryType = Primitive.BINARY;
    public static final DataType DateType = Primitive.DATE;
    public static final DataType TimestampType = Primitive.TIMESTAMP;
    public static final DataType TimestampNTZType = Primitive.TIMESTAMP_NTZ;

    public static final DataType NullType = Primitive.VOID;

    private DataTypes() {}

    public static ArrayType createArrayType(DataType elementType) {
        return new ArrayType(elementType);
    }

    /** The flag is accepted for Spark's sake: elements may always be NULL. */
    public static ArrayType createArrayType(DataType elementType, boolean containsNull) {
        return new ArrayType(elementType);
    }

    public static MapType createMapType(DataType keyType, DataType valueType) {
        return new MapType(keyType, valueType);
    }

    /** The flag is accepted for Spark's sake: values may always be NULL. */
    public static MapType createMapType(DataType keyType, DataType valueType, boolean valueContainsNull) {
        return new MapType(keyType, valueType);
    }

    public static StructType createStructType(StructField[] fields) {
        return StructType.of(fields);
    }

    public static DecimalType createDecimalType(int precision, int scale) {
        return new DecimalType(precision, scale);
    }

    public static StructField createStructField(String name, DataType type, boolean nullable) {
        return new StructField(name, type, nullable);
    }

    public static StructType createStructType(List<StructField> fields) {
        return new StructType(fields);
    }
}
