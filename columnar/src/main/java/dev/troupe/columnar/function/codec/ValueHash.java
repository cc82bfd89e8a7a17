package dev.troupe.columnar.function.codec;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Murmur3;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hashes values of any type as Spark does: each value with the hash so far as its seed, passing over NULL. */
final class ValueHash implements Kernel {
    private static final long SEED = 42;

    /** The bytes that stand for a value. */
    private enum Form {
        WORD,
        LONG_WORD,
        SINGLE,
        REAL,
        LARGE_DECIMAL,
        BYTES,
        ARRAY,
        STRUCT
    }

    private record Shape(Form form, List<Shape> parts) {
        static Shape of(DataType type) {
            Form form = switch (type) {
                case Primitive.BOOLEAN, Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.DATE ->
                    Form.WORD;
                case IntervalType interval when interval.isYearMonth() -> Form.WORD;
                case Primitive.FLOAT -> Form.SINGLE;
                case Primitive.DOUBLE -> Form.REAL;
                case ArrayType _ -> Form.ARRAY;
                case StructType _ -> Form.STRUCT;
                default ->
                    Lane.mayBeWide(type)
                            ? Form.LARGE_DECIMAL
                            : Lane.of(type) == Lane.BYTES ? Form.BYTES : Form.LONG_WORD;
            };
            return new Shape(form, type.children().stream().map(Shape::of).toList());
        }
    }

    private final List<Shape> shapes;
    private final boolean wide;

    /** With {@code wide} the hash is xxHash's of 64 bits, and otherwise Murmur's of 32. */
    ValueHash(Call call, boolean wide) {
        this.shapes = call.arguments().stream()
                .map(argument -> Shape.of(argument.type()))
                .toList();
        this.wide = wide;
    }

    @Override
    public Vector apply(Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        long[] hashes = out.longs(count);
        Arrays.fill(hashes, 0, count, SEED);
        for (int column = 0; column < arguments.length; column++) {
            Shape shape = shapes.get(column);
            if (shape.form() == Form.LONG_WORD
                    && arguments[column] instanceof LongVector longs
                    && longs.nulls() == null) {
                for (int i = 0; i < count; i++) {
                    hashes[i] = ofLong(longs.values()[i], hashes[i]);
                }
            } else {
                for (int i = 0; i < count; i++) {
                    hashes[i] = of(shape, arguments[column], i, hashes[i]);
                }
            }
        }
        return new LongVector(hashes, nulls);
    }

    private long of(Shape shape, Vector values, int row, long seed) {
        if (values.isNull(row)) {
            return seed;
        }
        return switch (shape.form()) {
            case WORD -> ofInt((int) ((LongVector) values).values()[row], seed);
            case LONG_WORD -> ofLong(((LongVector) values).values()[row], seed);
            case SINGLE -> ofInt(Float.floatToIntBits((float) (((DoubleVector) values).values()[row] + 0.0)), seed);
            case REAL -> ofLong(Double.doubleToLongBits(((DoubleVector) values).values()[row] + 0.0), seed);
            case LARGE_DECIMAL -> {
                byte[] digits = (values instanceof WideVector large
                                ? Values.bigInteger(large.highs()[row], large.lows()[row])
                                : BigInteger.valueOf(((LongVector) values).values()[row]))
                        .toByteArray();
                yield ofBytes(digits, 0, digits.length, seed);
            }
            case BYTES ->
                values instanceof DictionaryVector coded
                        ? ofText(coded.dictionary().entries(), coded.ids()[row], seed)
                        : ofText((BytesVector) values, row, seed);
            case ARRAY -> ofArray(shape.parts().getFirst(), (ArrayVector) values, row, seed);
            case STRUCT -> ofStruct(shape.parts(), (StructVector) values, row, seed);
        };
    }

    private long ofArray(Shape element, ArrayVector arrays, int row, long seed) {
        long hash = seed;
        for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
            hash = of(element, arrays.elements(), i, hash);
        }
        return hash;
    }

    private long ofStruct(List<Shape> fields, StructVector structs, int row, long seed) {
        long hash = seed;
        for (int i = 0; i < fields.size(); i++) {
            hash = of(fields.get(i), structs.field(i), row, hash);
        }
        return hash;
    }

    private long ofText(BytesVector texts, int row, long seed) {
        return ofBytes(texts.data(), texts.starts()[row], texts.ends()[row], seed);
    }

    private long ofInt(int value, long seed) {
        return wide ? XxHash64.ofInt(value, seed) : Murmur3.ofInt(value, (int) seed);
    }

    private long ofLong(long value, long seed) {
        return wide ? XxHash64.ofLong(value, seed) : Murmur3.ofLong(value, (int) seed);
    }

    private long ofBytes(byte[] data, int start, int end, long seed) {
        return wide ? XxHash64.ofBytes(data, start, end, seed) : Murmur3.ofBytes(data, start, end, (int) seed);
    }
}
