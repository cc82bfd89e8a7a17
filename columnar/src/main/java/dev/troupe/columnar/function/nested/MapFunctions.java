package dev.troupe.columnar.function.nested;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.internal;
import static dev.troupe.columnar.function.nested.Nested.arrays;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes maps and takes them apart. A map lies in its vector as an array of entries, so most of these copy nothing. */
public final class MapFunctions {
    private MapFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function("map([key, value, ...])", "A map of the given keys and values.")
                        .binds(MapFunctions::bindMap),
                function("map_from_arrays(keys, values)", "A map of two arrays of one size.")
                        .binds(arguments -> call(
                                arguments,
                                Nested.arrayType(arguments, 0).elementType(),
                                Nested.arrayType(arguments, 1).elementType(),
                                List.of(Nested.array(arguments, 0), Nested.array(arguments, 1))))
                        .kernel(MapFunctions::fromArrays),
                function(
                                "map_from_entries(entries)",
                                "A map of an array of structs of a key and a value; NULL if one of those is.")
                        .binds(MapFunctions::bindFromEntries)
                        .makesNulls()
                        .kernel(call -> checked(call, new Picks(call, MapFunctions::fromEntries))),
                function("map_concat([map, ...])", "The entries of all the maps.")
                        .binds(MapFunctions::bindConcat)
                        .kernel(call -> checked(call, new Picks(call, ArrayFunctions::concat))),
                function("map_keys(map)", "The keys, as an array.")
                        .binds(arguments -> arguments.call(
                                new ArrayType(Nested.mapType(arguments, 0).keyType()), arguments.values()))
                        .kernel(_ -> view(ArrayVector::keys)),
                function("map_values(map)", "The values, as an array.")
                        .binds(arguments -> arguments.call(
                                new ArrayType(Nested.mapType(arguments, 0).valueType()), arguments.values()))
                        .kernel(_ -> view(ArrayVector::values)),
                function("map_entries(map)", "The entries, as an array of structs of a key and a value.")
                        .binds(arguments -> arguments.call(
                                new ArrayType(Nested.mapType(arguments, 0).entryType()), arguments.values()))
                        .kernel(_ -> Kernel.IDENTITY),
                function("map_contains_key(map, key)", "Whether the map has the key.")
                        .binds(arguments -> arguments.bind(
                                "array_contains", arguments.bind("map_keys", arguments.get(0)), arguments.get(1))),
                internal("sort_maps(x)")
                        .binds(arguments -> arguments.call(arguments.type(0), arguments.values()))
                        .kernel(call -> sortMaps(call.type())));
    }

    /** The two arguments, with the map's keys and the one that is looked for brought to one type. */
    static List<Expression> mapAndKey(Arguments arguments) {
        MapType map = Nested.mapType(arguments, 0);
        DataType key = arguments.type(1) == Primitive.STRING && map.keyType() != Primitive.VOID
                ? map.keyType()
                : Nested.common(arguments, List.of(map.keyType(), arguments.type(1)));
        return arguments.as(List.of(new MapType(key, map.valueType()), key));
    }

    /** Fails for a map from {@code maker} that has a NULL key, or the same key twice. */
    static Kernel checked(Call call, Kernel maker) {
        ValueSet seen = new ValueSet();
        DataType keyType = ((MapType) call.type()).keyType();
        return (arguments, nulls, count, out) -> {
            ArrayVector maps = (ArrayVector) maker.apply(arguments, nulls, count, out);
            Vector keys = maps.keys();
            for (int row = 0; row < count; row++) {
                seen.reset(maps.length(row));
                for (int i = maps.starts()[row], end = i + maps.length(row); i < end; i++) {
                    if (keys.isNull(i)) {
                        throw new TroupeException(
                                ErrorCode.NULL_MAP_KEY, "The key of a map cannot be NULL.", call.origin());
                    }
                    if (!seen.add(keys, i)) {
                        throw new TroupeException(
                                ErrorCode.DUPLICATED_MAP_KEY,
                                "A map cannot have the key %s twice."
                                        .formatted(
                                                ExpressionText.of(new Literal(Values.get(keys, i, keyType), keyType))),
                                call.origin());
                    }
                }
            }
            return maps;
        };
    }

    private static Expression call(Arguments arguments, DataType key, DataType value, List<Expression> values) {
        return arguments.call(new MapType(Nested.ordered(arguments, key), value), true, values);
    }

    private static Expression bindMap(Arguments arguments) {
        if (arguments.size() % 2 != 0) {
            throw new TroupeException(
                    ErrorCode.WRONG_NUM_ARGS,
                    "map takes a key and a value for each entry.",
                    arguments.context().origin());
        }
        IntFunction<Expression> everyOther = first -> arguments.bind(
                "array",
                IntStream.range(0, arguments.size() / 2)
                        .mapToObj(i -> arguments.get(2 * i + first))
                        .toArray(Expression[]::new));
        return arguments.bind("map_from_arrays", everyOther.apply(0), everyOther.apply(1));
    }

    private static Kernel fromArrays(Call call) {
        Kernel zip = ArrayFunctions.zip(
                call.arguments().stream().map(Expression::type).toList());
        return checked(call, (arguments, nulls, count, out) -> {
            for (int row = 0; row < count; row++) {
                int keys = ((ArrayVector) arguments[0]).length(row);
                int values = ((ArrayVector) arguments[1]).length(row);
                if (keys != values && (nulls == null || !nulls[row])) {
                    throw new TroupeException(
                            ErrorCode.INVALID_PARAMETER_VALUE,
                            "A map cannot be made of %d key(s) and %d value(s).".formatted(keys, values),
                            call.origin());
                }
            }
            return zip.apply(arguments, nulls, count, out);
        });
    }

    private static Expression bindFromEntries(Arguments arguments) {
        if (arguments.type(0) instanceof ArrayType(StructType entry) && entry.size() == 2) {
            return call(arguments, entry.field(0).dataType(), entry.field(1).dataType(), arguments.values());
        }
        throw arguments.mismatch();
    }

    private static void fromEntries(Cursor row, Picks result) {
        if (Nested.hasNull(row, 0)) {
            row.setNull();
        } else {
            result.addAll(arrays(row, 0), row.index());
        }
    }

    private static Expression bindConcat(Arguments arguments) {
        DataType type =
                arguments.size() == 0 ? new MapType(Primitive.STRING, Primitive.STRING) : arguments.commonType();
        if (type instanceof MapType map) {
            return call(arguments, map.keyType(), map.valueType(), arguments.allAs(map));
        }
        throw arguments.mismatch();
    }

    private static Kernel view(Function<ArrayVector, Vector> part) {
        return (arguments, _, _, _) ->
                ((ArrayVector) arguments[0]).withElements(part.apply((ArrayVector) arguments[0]));
    }

    /** Puts the entries of maps at any depth in the order of their keys, so that equal maps lie alike. */
    private static Kernel sortMaps(DataType type) {
        if (!type.contains(MapType.class::isInstance)) {
            return Kernel.IDENTITY;
        }
        if (type instanceof StructType struct) {
            List<Kernel> parts =
                    struct.types().stream().map(MapFunctions::sortMaps).toList();
            return (arguments, nulls, count, out) -> new StructVector(
                    IntStream.range(0, parts.size())
                            .mapToObj(i ->
                                    apply(parts.get(i), ((StructVector) arguments[0]).field(i), count, out.child(i)))
                            .toList(),
                    nulls);
        }
        Kernel inner = sortMaps(Lane.elementOf(type));
        Elements elements = new Elements();
        ElementSort sort = new ElementSort();
        return (arguments, _, count, out) -> {
            ArrayVector arrays = elements.of((ArrayVector) arguments[0], count);
            Vector sorted = apply(inner, arrays.elements(), elements.size(), out.child(0));
            if (type instanceof ArrayType) {
                return arrays.withElements(sorted);
            }
            int[] order = out.ids(elements.size());
            for (int row = 0; row < count; row++) {
                System.arraycopy(
                        sort.order(arrays.keys(), arrays.starts()[row], arrays.length(row)),
                        0,
                        order,
                        arrays.starts()[row],
                        arrays.length(row));
            }
            return arrays.withElements(Vectors.gather(sorted, order, elements.size(), out.child(1)));
        };
    }

    private static Vector apply(Kernel kernel, Vector values, int count, Scratch out) {
        return kernel.apply(new Vector[] {values}, values.nulls(), count, out);
    }
}
