package dev.troupe.columnar.function.nested;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.internal;
import static dev.troupe.columnar.function.nested.Nested.arrays;
import static dev.troupe.columnar.function.nested.Nested.end;
import static dev.troupe.columnar.function.nested.Nested.length;
import static dev.troupe.columnar.function.nested.Nested.start;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.MersenneTwister;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Makes arrays, and rearranges them. */
public final class ArrayFunctions {
    private ArrayFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function("array([x, ...])", "An array of the arguments.")
                        .binds(arguments -> arguments.call(
                                new ArrayType(arguments.commonType()), arguments.allAs(arguments.commonType())))
                        .seesNulls()
                        .kernel(ArrayFunctions::interleave),
                function("array_repeat(x, count)", "An array that holds x so many times.")
                        .binds(arguments -> arguments.call(
                                new ArrayType(arguments.type(0)),
                                List.of(arguments.get(0), arguments.as(1, Primitive.INT))))
                        .seesNulls()
                        .canFail()
                        .kernel(call -> new Picks(call, ArrayFunctions::repeat)),
                function("sequence(start, stop[, step])", "The integers, dates or timestamps from start to stop.")
                        .binds(Sequences::bind)
                        .canFail()
                        .kernel(Sequences::kernel),
                function(
                                "slice(array, start, length)",
                                "Up to length elements from an index from 1, or from the end if it is negative.")
                        .binds(arguments -> Nested.sameArray(arguments, Primitive.INT))
                        .canFail()
                        .kernel(call -> new Picks(call, ArrayFunctions::slice)),
                function("trim_array(array, count)", "The array without its last count elements.")
                        .binds(arguments -> Nested.sameArray(arguments, Primitive.INT))
                        .canFail()
                        .kernel(call -> new Picks(call, ArrayFunctions::trim)),
                function("flatten(arrays)", "The elements of an array of arrays; NULL if one of those is.")
                        .binds(ArrayFunctions::bindFlatten)
                        .makesNulls()
                        .kernel(call -> new Picks(call, ArrayFunctions::flatten)),
                internal("array_concat(array[, ...])")
                        .binds(arguments -> {
                            ArrayType type = new ArrayType(Coercion.commonType(IntStream.range(0, arguments.size())
                                            .mapToObj(i -> Nested.arrayType(arguments, i)
                                                    .elementType())
                                            .toList())
                                    .orElseThrow(arguments::mismatch));
                            return arguments.call(type, arguments.allAs(type));
                        })
                        .kernel(call -> new Picks(call, ArrayFunctions::concat)),
                internal("array_reverse(array)")
                        .binds(Nested::sameArray)
                        .kernel(call -> new Picks(call, ArrayFunctions::reverse)),
                function("array_append(array, x)", "The array with x at its end.")
                        .binds(arguments -> arguments.bind(
                                "array_insert", arguments.get(0), new Literal(-1L, Primitive.INT), arguments.get(1))),
                function("array_prepend(array, x)", "The array with x at its start.")
                        .binds(arguments -> arguments.bind(
                                "array_insert", arguments.get(0), new Literal(1L, Primitive.INT), arguments.get(1))),
                function(
                                "array_insert(array, index, x)",
                                "The array with x at an index from 1, or from the end if it is negative. A gap is filled with NULL.")
                        .binds(ArrayFunctions::bindInsert)
                        .seesNulls()
                        .canFail()
                        .kernel(call -> new Picks(call, ArrayFunctions::insert)),
                function("array_compact(array)", "The array without its NULLs.")
                        .binds(Nested::sameArray)
                        .kernel(call -> new Picks(call, ArrayFunctions::compact)),
                function("sort_array(array[, ascending])", "The array in order. NULL is the least value.")
                        .binds(ArrayFunctions::bindSort)
                        .kernel(call -> sorted(call, false)),
                function("shuffle(array[, seed])", "The array in random order.")
                        .binds(arguments -> Nested.sameArray(arguments, Primitive.BIGINT))
                        .isRandom()
                        .kernel(ArrayFunctions::shuffled),
                function(
                                "arrays_zip([array, ...])",
                                "An array of structs: the nth holds the nth element of each array, or NULL.")
                        .binds(ArrayFunctions::bindZip)
                        .kernel(call -> zip(
                                call.arguments().stream().map(Expression::type).toList())));
    }

    /** A call of {@code arrays_zip} whose fields have these names. */
    public static Expression zip(List<String> names, List<Expression> arrays, CallContext context) {
        Call call = (Call) FunctionLibrary.bind("arrays_zip", arrays, context);
        return call.withType(zipType(names, call.arguments()));
    }

    private static Kernel interleave(Call call) {
        VectorBuilder columns = VectorBuilder.unreserved(Lane.elementOf(call.type()));
        return (arguments, _, count, out) -> {
            int width = arguments.length;
            int[] positions = out.ids(Elements.checkedCount((long) width * count));
            int[] starts = out.starts(count);
            int[] ends = out.ends(count);
            columns.clear();
            for (Vector argument : arguments) {
                columns.append(argument, count);
            }
            for (int row = 0; row < count; row++) {
                starts[row] = row * width;
                ends[row] = starts[row] + width;
                for (int i = 0; i < width; i++) {
                    positions[row * width + i] = i * count + row;
                }
            }
            return new ArrayVector(
                    Vectors.gather(columns.vector(), positions, width * count, out.child(0)), starts, ends, null);
        };
    }

    private static void repeat(Cursor row, Picks result) {
        if (row.isNull(1)) {
            row.setNull();
            return;
        }
        result.expect(row.integer(1));
        for (int i = 0; i < row.integer(1); i++) {
            result.add(row.vector(0), row.index());
        }
    }

    private static void slice(Cursor row, Picks result) {
        long index = row.integer(1);
        if (index == 0 || row.integer(2) < 0) {
            row.reject(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    index == 0 ? "starts at 0, but the first element is at 1" : "has a negative length");
        }
        long from = index < 0 ? end(row, 0) + index : start(row, 0) + index - 1;
        if (from >= start(row, 0) && from < end(row, 0)) {
            result.addRange(arrays(row, 0).elements(), (int) from, (int) Math.min(end(row, 0), from + row.integer(2)));
        }
    }

    private static void trim(Cursor row, Picks result) {
        if (row.integer(1) < 0 || row.integer(1) > length(row, 0)) {
            row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "needs a count from 0 to the array's size");
        }
        result.addRange(arrays(row, 0).elements(), start(row, 0), end(row, 0) - (int) row.integer(1));
    }

    private static Expression bindFlatten(Arguments arguments) {
        if (arguments.type(0) instanceof ArrayType(ArrayType inner)) {
            return arguments.call(inner, arguments.values());
        }
        throw arguments.mismatch();
    }

    private static void flatten(Cursor row, Picks result) {
        if (Nested.hasNull(row, 0)) {
            row.setNull();
            return;
        }
        for (int i = start(row, 0); i < end(row, 0); i++) {
            result.addAll((ArrayVector) arrays(row, 0).elements(), i);
        }
    }

    static void concat(Cursor row, Picks result) {
        for (int i = 0; i < row.arguments(); i++) {
            result.addAll(arrays(row, i), row.index());
        }
    }

    private static void reverse(Cursor row, Picks result) {
        for (int i = end(row, 0) - 1; i >= start(row, 0); i--) {
            result.add(arrays(row, 0).elements(), i);
        }
    }

    private static void compact(Cursor row, Picks result) {
        Vector elements = arrays(row, 0).elements();
        for (int i = start(row, 0); i < end(row, 0); i++) {
            if (!elements.isNull(i)) {
                result.add(elements, i);
            }
        }
    }

    private static Expression bindInsert(Arguments arguments) {
        DataType element =
                Nested.common(arguments, List.of(Nested.arrayType(arguments, 0).elementType(), arguments.type(2)));
        if (!arguments.type(1).isIntegral() && arguments.type(1) != Primitive.VOID) {
            throw arguments.mismatch();
        }
        return arguments.call(
                new ArrayType(element), arguments.as(List.of(new ArrayType(element), Primitive.INT, element)));
    }

    private static void insert(Cursor row, Picks result) {
        if (row.isNull(0) || row.isNull(1)) {
            row.setNull();
            return;
        }
        long index = row.integer(1);
        if (index == 0) {
            row.reject(ErrorCode.INVALID_INDEX_OF_ZERO, "has the index 0, but the first element is at 1");
        }
        int length = length(row, 0);
        result.expect(Math.abs(index));
        // The new element goes before this offset in the old array, which may lie outside it.
        int at = (int) (index > 0 ? index - 1 : length + index + 1);
        copyOrNull(row, result, 0, at);
        result.add(row.vector(2), row.index());
        copyOrNull(row, result, at, length);
    }

    private static void copyOrNull(Cursor row, Picks result, int from, int to) {
        for (int i = from; i < to; i++) {
            if (i >= 0 && i < length(row, 0)) {
                result.add(arrays(row, 0).elements(), start(row, 0) + i);
            } else {
                result.addNull();
            }
        }
    }

    private static Expression bindSort(Arguments arguments) {
        Nested.ordered(arguments, arguments.type(0));
        if (arguments.size() == 2 && arguments.type(1) == Primitive.STRING) {
            throw arguments.mismatch();
        }
        return Nested.sameArray(arguments, Primitive.BOOLEAN);
    }

    /** Sorts each array, in descending order where there is a second argument that is false. */
    static Kernel sorted(Call call, boolean nullsLast) {
        ElementSort sort = new ElementSort();
        return new Picks(call, (row, result) -> {
            if (row.isNull(0)) {
                row.setNull();
                return;
            }
            Vector elements = arrays(row, 0).elements();
            int length = length(row, 0);
            int[] order = sort.order(elements, start(row, 0), length);
            int shift = 0;
            while (nullsLast && shift < length && elements.isNull(order[shift])) {
                shift++;
            }
            boolean descending = row.arguments() > 1 && row.integer(1) == 0;
            for (int i = 0; i < length; i++) {
                result.add(elements, order[descending ? length - 1 - i : (i + shift) % length]);
            }
        });
    }

    private static Kernel shuffled(Call call) {
        RandomGenerator random = call.arguments().getLast() instanceof Literal(Long seed, var _)
                ? new MersenneTwister(call, seed)
                : new SplittableRandom();
        Scratch scratch = new Scratch();
        return new Picks(call, (row, result) -> {
            int[] order = scratch.ids(length(row, 0));
            for (int i = 0; i < length(row, 0); i++) {
                int other = random.nextInt(i + 1);
                order[i] = order[other];
                order[other] = start(row, 0) + i;
            }
            for (int i = 0; i < length(row, 0); i++) {
                result.add(arrays(row, 0).elements(), order[i]);
            }
        });
    }

    private static Expression bindZip(Arguments arguments) {
        List<Expression> arrays = IntStream.range(0, arguments.size())
                .mapToObj(i -> Nested.array(arguments, i))
                .toList();
        return arguments.call(
                zipType(
                        IntStream.range(0, arrays.size())
                                .mapToObj(Integer::toString)
                                .toList(),
                        arrays),
                arrays);
    }

    private static ArrayType zipType(List<String> names, List<Expression> arrays) {
        return new ArrayType(new StructType(IntStream.range(0, names.size())
                .mapToObj(i -> new StructField(
                        names.get(i), Lane.elementOf(arrays.get(i).type())))
                .toList()));
    }

    /** Zips the first arguments, which are of these types. The structs of the result lie end to end. */
    static Kernel zip(List<DataType> types) {
        return (arguments, nulls, count, out) -> {
            int[] starts = out.starts(count);
            int[] ends = out.ends(count);
            int total = 0;
            for (int row = 0; row < count; row++) {
                int longest = 0;
                for (int i = 0; i < types.size() && (nulls == null || !nulls[row]); i++) {
                    longest = Math.max(longest, ((ArrayVector) arguments[i]).length(row));
                }
                starts[row] = total;
                total = Elements.checkedCount((long) total + longest);
                ends[row] = total;
            }
            List<Vector> fields = new ArrayList<>();
            int[] positions = out.ids(total);
            for (int i = 0; i < types.size(); i++) {
                ArrayVector arrays = (ArrayVector) arguments[i];
                for (int row = 0; row < count; row++) {
                    for (int k = 0; k < ends[row] - starts[row]; k++) {
                        positions[starts[row] + k] = k < arrays.length(row) ? arrays.starts()[row] + k : -1;
                    }
                }
                fields.add(Vectors.gatherOrNull(
                        arrays.elements(), Lane.elementOf(types.get(i)), positions, total, out.child(i)));
            }
            return new ArrayVector(new StructVector(fields, null), starts, ends, nulls);
        };
    }
}
