package dev.troupe.columnar.function.nested;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.stream.Stream;

/** What the functions of this package share: the typing of their arguments, and the reading of one row. */
final class Nested {
    private Nested() {}

    /** The type of an argument that must be an array. A bare NULL is one of no type. */
    static ArrayType arrayType(Arguments arguments, int index) {
        return switch (arguments.type(index)) {
            case ArrayType array -> array;
            case Primitive.VOID -> new ArrayType(Primitive.VOID);
            default -> throw arguments.mismatch();
        };
    }

    static MapType mapType(Arguments arguments, int index) {
        if (arguments.type(index) instanceof MapType map) {
            return map;
        }
        throw arguments.mismatch();
    }

    static Expression array(Arguments arguments, int index) {
        return arguments.as(index, arrayType(arguments, index));
    }

    /** The type in which values meet. As in Spark, text meets nothing but text. */
    static DataType common(Arguments arguments, List<DataType> types) {
        List<DataType> known =
                types.stream().filter(type -> type != Primitive.VOID).toList();
        if (known.contains(Primitive.STRING) && known.stream().anyMatch(type -> type != Primitive.STRING)) {
            throw arguments.mismatch();
        }
        return Coercion.commonType(types).orElseThrow(arguments::mismatch);
    }

    /** A type whose values can be compared, which those of maps cannot. */
    static DataType ordered(Arguments arguments, DataType type) {
        if (type.contains(MapType.class::isInstance)) {
            throw arguments.mismatch();
        }
        return type;
    }

    /** A call whose result has the type of its first argument, an array. The others are converted to {@code more}. */
    static Expression sameArray(Arguments arguments, DataType... more) {
        ArrayType type = arrayType(arguments, 0);
        return arguments.call(
                type,
                arguments.as(Stream.concat(Stream.of(type), Stream.of(more)).toList()));
    }

    static ArrayVector arrays(Cursor row, int argument) {
        return (ArrayVector) row.vector(argument);
    }

    static int start(Cursor row, int argument) {
        return arrays(row, argument).starts()[row.index()];
    }

    static int end(Cursor row, int argument) {
        return arrays(row, argument).ends()[row.index()];
    }

    static int length(Cursor row, int argument) {
        return arrays(row, argument).length(row.index());
    }

    /** The first position in the first argument's range at which {@code values} equals the second argument, or -1. */
    static int find(Cursor row, Vector values) {
        for (int i = start(row, 0), end = end(row, 0); i < end; i++) {
            if (CellOrder.compare(values, i, row.vector(1), row.index()) == 0) {
                return i;
            }
        }
        return -1;
    }

    static boolean hasNull(Cursor row, int argument) {
        boolean[] nulls = arrays(row, argument).elements().nulls();
        for (int i = start(row, argument); nulls != null && i < end(row, argument); i++) {
            if (nulls[i]) {
                return true;
            }
        }
        return false;
    }

    static TroupeException mismatch(Arguments arguments, String problem) {
        return new TroupeException(
                ErrorCode.DATATYPE_MISMATCH, problem, arguments.context().origin());
    }
}
