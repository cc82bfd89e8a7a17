package dev.troupe.columnar.function.nested;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.internal;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Lambda;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The higher-order functions. Their lambdas run over the elements of a whole batch at a time. */
public final class LambdaFunctions {
    /** What becomes of arrays, whose elements lie end to end, given the lambda's result for each element. */
    private interface Outcome {
        Vector of(ArrayVector arrays, Vector results, int count, Scratch out);
    }

    private LambdaFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                higher("transform(array, function)", "The results of x -> ... or (x, index) -> ... for each element.")
                        .binds(arguments -> {
                            Lambda lambda = ofElements(arguments, true);
                            return call(
                                    arguments, new ArrayType(lambda.body().type()), Nested.array(arguments, 0), lambda);
                        })
                        .kernel(call -> each(call, (arrays, results, _, _) -> arrays.withElements(results))),
                higher("filter(array, test)", "The elements for which x -> ... or (x, index) -> ... is true.")
                        .binds(arguments -> call(
                                arguments,
                                Nested.arrayType(arguments, 0),
                                Nested.array(arguments, 0),
                                test(arguments, ofElements(arguments, true))))
                        .kernel(call -> each(call, LambdaFunctions::keep)),
                quantifier("exists(array, test)", "Whether x -> ... is true for some element.", 1),
                quantifier("forall(array, test)", "Whether x -> ... is true for all elements.", 0),
                higher("map_filter(map, test)", "The entries for which (key, value) -> ... is true.")
                        .binds(arguments -> call(
                                arguments, arguments.type(0), arguments.get(0), test(arguments, ofEntries(arguments))))
                        .kernel(call -> each(call, LambdaFunctions::keep)),
                higher("transform_keys(map, function)", "The map with the results of (key, value) -> ... for its keys.")
                        .binds(arguments -> {
                            Lambda lambda = ofEntries(arguments);
                            return call(
                                    arguments,
                                    new MapType(
                                            Nested.ordered(
                                                    arguments, lambda.body().type()),
                                            Nested.mapType(arguments, 0).valueType()),
                                    arguments.get(0),
                                    lambda);
                        })
                        .canFail()
                        .kernel(call -> MapFunctions.checked(
                                call, each(call, (maps, results, _, _) -> entries(maps, results, maps.values())))),
                higher(
                                "transform_values(map, function)",
                                "The map with the results of (key, value) -> ... for its values.")
                        .binds(arguments -> {
                            Lambda lambda = ofEntries(arguments);
                            return call(
                                    arguments,
                                    new MapType(
                                            Nested.mapType(arguments, 0).keyType(),
                                            lambda.body().type()),
                                    arguments.get(0),
                                    lambda);
                        })
                        .kernel(call -> each(call, (maps, results, _, _) -> entries(maps, maps.keys(), results))),
                higher(
                                "zip_with(a, b, function)",
                                "The results of (x, y) -> ... for the elements at each index. The shorter array is padded with NULL.")
                        .takesLambdasFrom(2)
                        .binds(LambdaFunctions::bindZip)
                        .kernel(call -> each(call, (arrays, results, _, _) -> arrays.withElements(results))),
                higher(
                                "map_zip_with(a, b, function)",
                                "The results of (key, x, y) -> ... under the keys of either map.")
                        .takesLambdasFrom(2)
                        .binds(LambdaFunctions::bindMapZip)
                        .kernel(call -> each(call, (maps, results, _, _) -> entries(maps, maps.keys(), results))),
                internal("map_align(a, b)").binds(LambdaFunctions::bindAlign).kernel(LambdaFunctions::align),
                higher(
                                "aggregate(array, start, merge[, finish])",
                                "Folds the elements into start by (sum, x) -> ..., and passes the outcome through sum -> ....")
                        .alias("reduce")
                        .takesLambdasFrom(2)
                        .binds(LambdaFunctions::bindFold)
                        .kernel(Fold::new),
                higher(
                                "array_sort(array[, comparator])",
                                "The array in ascending order with NULL last, or by (a, b) -> a negative, zero or positive INT.")
                        .binds(LambdaFunctions::bindSort)
                        .kernel(call -> call.lambdas().isEmpty()
                                ? ArrayFunctions.sorted(call, true)
                                : new ComparatorSort(call)));
    }

    /** A captured column may be NULL without the result being so. */
    private static Definition higher(String usage, String description) {
        return function(usage, description).takesLambdasFrom(1).seesNulls().makesNulls();
    }

    private static Expression call(Arguments arguments, DataType type, Expression collection, Lambda lambda) {
        return arguments.call(type, List.of(collection), List.of(lambda));
    }

    private static Lambda ofElements(Arguments arguments, boolean withIndex) {
        Lambda.Unbound lambda = arguments.lambda(1);
        DataType element = Nested.arrayType(arguments, 0).elementType();
        if (!withIndex || lambda.arity() != 2) {
            return lambda.bind(List.of(element));
        }
        return lambda.bind(List.of(element, Primitive.INT));
    }

    private static Lambda ofEntries(Arguments arguments) {
        return arguments.lambda(1).bind(Nested.mapType(arguments, 0).children());
    }

    private static Lambda test(Arguments arguments, Lambda lambda) {
        return lambda.withBody(Coercion.implicit(lambda.body(), Primitive.BOOLEAN, arguments.context()));
    }

    /** Applies the lambda to each element of the first argument: to its fields, if the function is one of entries or pairs. */
    private static Kernel each(Call call, Outcome outcome) {
        Lambda lambda = call.lambdas().getFirst();
        LambdaRunner runner = new LambdaRunner(lambda);
        boolean byField = call.arguments().getFirst().type() instanceof MapType
                || call.function().endsWith("zip_with");
        boolean indexed =
                !byField && lambda.parameters().size() - (call.arguments().size() - 1) == 2;
        Elements elements = new Elements();
        Scratch indexes = new Scratch();
        return (arguments, _, count, out) -> {
            ArrayVector arrays = elements.of((ArrayVector) arguments[0], count);
            int size = elements.size();
            int[] owners = indexed || arguments.length > 1 ? elements.owners() : Vectors.identity(0);
            List<Vector> own = byField
                    ? ((StructVector) arrays.elements()).fields()
                    : indexed
                            ? List.of(arrays.elements(), indexes(arrays, owners, size, indexes))
                            : List.of(arrays.elements());
            return outcome.of(arrays, runner.apply(own, size, owners, arguments), count, out);
        };
    }

    static LongVector indexes(ArrayVector arrays, int[] owners, int size, Scratch out) {
        long[] indexes = out.longs(size);
        for (int i = 0; i < size; i++) {
            indexes[i] = (long) i - arrays.starts()[owners[i]];
        }
        return new LongVector(indexes, null);
    }

    private static ArrayVector entries(ArrayVector maps, Vector keys, Vector values) {
        return maps.withElements(new StructVector(List.of(keys, values), null));
    }

    private static Vector keep(ArrayVector arrays, Vector results, int count, Scratch out) {
        long[] flags = ((LongVector) results).values();
        int[] kept = out.ids(count == 0 ? 0 : arrays.ends()[count - 1]);
        int[] starts = out.starts(count);
        int[] ends = out.ends(count);
        int total = 0;
        for (int row = 0; row < count; row++) {
            starts[row] = total;
            for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                kept[total] = i;
                total += flags[i] != 0 && !results.isNull(i) ? 1 : 0;
            }
            ends[row] = total;
        }
        return new ArrayVector(
                Vectors.gather(arrays.elements(), kept, total, out.child(0)), starts, ends, arrays.nulls());
    }

    /** A test that the first element with the result {@code decisive} settles. */
    private static Definition quantifier(String usage, String description, long decisive) {
        return higher(usage, description)
                .binds(arguments -> call(
                        arguments,
                        Primitive.BOOLEAN,
                        Nested.array(arguments, 0),
                        test(arguments, ofElements(arguments, false))))
                .kernel(call -> new Quantifier(call, decisive));
    }

    private static Expression bindZip(Arguments arguments) {
        Lambda.Unbound written = arguments.lambda(2);
        Expression pairs = arguments.bind("arrays_zip", arguments.get(0), arguments.get(1));
        Lambda lambda = written.bind(Lane.elementOf(pairs.type()).children());
        return call(arguments, new ArrayType(lambda.body().type()), pairs, lambda);
    }

    private static Expression bindMapZip(Arguments arguments) {
        Lambda.Unbound written = arguments.lambda(2);
        Expression triples = arguments.bind("map_align", arguments.get(0), arguments.get(1));
        List<DataType> types = Lane.elementOf(triples.type()).children();
        Lambda lambda = written.bind(types);
        return call(arguments, new MapType(types.getFirst(), lambda.body().type()), triples, lambda);
    }

    private static Expression bindAlign(Arguments arguments) {
        MapType left = Nested.mapType(arguments, 0);
        MapType right = Nested.mapType(arguments, 1);
        DataType key = Nested.common(arguments, List.of(left.keyType(), right.keyType()));
        return arguments.call(
                new ArrayType(new StructType()
                        .add("key", key)
                        .add("left", left.valueType())
                        .add("right", right.valueType())),
                arguments.as(List.of(new MapType(key, left.valueType()), new MapType(key, right.valueType()))));
    }

    /** Each key of either map, with its value in each. */
    private static Kernel align(Call call) {
        List<DataType> types = Lane.elementOf(call.type()).children();
        ValueSet leftKeys = new ValueSet();
        ValueSet rightKeys = new ValueSet();
        VectorBuilder[] columns = types.stream().map(VectorBuilder::unreserved).toArray(VectorBuilder[]::new);
        Picks keys = new Picks(call, types.getFirst(), (row, result) -> {
            ArrayVector left = Nested.arrays(row, 0);
            ArrayVector right = Nested.arrays(row, 1);
            leftKeys.reset(Nested.length(row, 0));
            rightKeys.reset(Nested.length(row, 1));
            rightKeys.addAll(right.withElements(right.keys()), row.index());
            for (int i = Nested.start(row, 0); i < Nested.end(row, 0); i++) {
                leftKeys.add(left.keys(), i);
                result.add(left.keys(), i);
                columns[1].appendRow(left.values(), i);
                int match = rightKeys.find(left.keys(), i);
                if (match < 0) {
                    columns[2].appendNull();
                } else {
                    columns[2].appendRow(right.values(), match);
                }
            }
            for (int i = Nested.start(row, 1); i < Nested.end(row, 1); i++) {
                if (leftKeys.find(right.keys(), i) < 0) {
                    result.add(right.keys(), i);
                    columns[1].appendNull();
                    columns[2].appendRow(right.values(), i);
                }
            }
        });
        return (arguments, nulls, count, out) -> {
            Stream.of(columns).forEach(VectorBuilder::clear);
            ArrayVector all = keys.apply(arguments, nulls, count, out);
            return all.withElements(
                    new StructVector(List.of(all.elements(), columns[1].vector(), columns[2].vector()), null));
        };
    }

    private static Expression bindFold(Arguments arguments) {
        Lambda.Unbound written = arguments.lambda(2);
        DataType type = arguments.type(1);
        Lambda merge = written.bind(List.of(type, Nested.arrayType(arguments, 0).elementType()));
        if (!Coercion.commonType(List.of(type, Coercion.namedLike(merge.body().type(), type)))
                .equals(Optional.of(type))) {
            throw Nested.mismatch(
                    arguments,
                    "The merge of `%s` gives %s, but its start is %s. Cast the start."
                            .formatted(arguments.name(), merge.body().type().sql(), type.sql()));
        }
        List<Lambda> lambdas = new ArrayList<>(List.of(merge.withBody(arguments.cast(merge.body(), type))));
        if (arguments.lambdas().size() == 2) {
            lambdas.add(arguments.lambdas().getLast().bind(List.of(type)));
        }
        return arguments.call(
                lambdas.getLast().body().type(), List.of(Nested.array(arguments, 0), arguments.get(1)), lambdas);
    }

    private static Expression bindSort(Arguments arguments) {
        if (arguments.size() == 1 && arguments.lambdas().isEmpty()) {
            Nested.ordered(arguments, arguments.type(0));
            return arguments.call(Nested.arrayType(arguments, 0), List.of(Nested.array(arguments, 0)));
        }
        Lambda.Unbound written = arguments.lambda(1);
        ArrayType type = Nested.arrayType(arguments, 0);
        Lambda comparator = written.bind(List.of(type.elementType(), type.elementType()));
        if (comparator.body().type() != Primitive.INT) {
            throw Nested.mismatch(
                    arguments,
                    "A comparator must give an INT, not "
                            + comparator.body().type().sql() + ".");
        }
        return call(arguments, type, Nested.array(arguments, 0), comparator);
    }
}
