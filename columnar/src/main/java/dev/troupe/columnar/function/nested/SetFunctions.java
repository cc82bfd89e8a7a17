package dev.troupe.columnar.function.nested;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.nested.Nested.arrays;
import static dev.troupe.columnar.function.nested.Nested.end;
import static dev.troupe.columnar.function.nested.Nested.length;
import static dev.troupe.columnar.function.nested.Nested.start;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.stream.IntStream;

/** Searches arrays, and treats them as sets. */
public final class SetFunctions {
    private SetFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function("array_contains(array, x)", "Whether x is an element; NULL if it is not, but NULL is.")
                        .binds(arguments -> arguments.call(Primitive.BOOLEAN, arrayAndElement(arguments)))
                        .makesNulls()
                        .rows(row -> setFound(
                                row, Nested.find(row, arrays(row, 0).elements()) >= 0, Nested.hasNull(row, 0))),
                function("array_position(array, x)", "The index from 1 of the first element that equals x, or 0.")
                        .binds(arguments -> arguments.call(Primitive.BIGINT, arrayAndElement(arguments)))
                        .rows(row -> row.set(Math.max(
                                0, Nested.find(row, arrays(row, 0).elements()) - start(row, 0) + 1))),
                function("array_remove(array, x)", "The array without the elements that equal x.")
                        .binds(arguments -> {
                            List<Expression> values = arrayAndElement(arguments);
                            return arguments.call(values.getFirst().type(), values);
                        })
                        .kernel(call -> new Picks(call, SetFunctions::remove)),
                extreme("array_min(array)", "The least element that is not NULL.", -1),
                extreme("array_max(array)", "The greatest element that is not NULL.", 1),
                function("array_distinct(array)", "The first of each set of equal elements.")
                        .binds(SetFunctions::bindArrays)
                        .kernel(SetFunctions::union),
                function("array_union(a, b)", "The elements of either array, each once.")
                        .binds(SetFunctions::bindArrays)
                        .kernel(SetFunctions::union),
                function("array_intersect(a, b)", "The elements of a that are in b, each once.")
                        .binds(SetFunctions::bindArrays)
                        .kernel(call -> sift(call, true)),
                function("array_except(a, b)", "The elements of a that are not in b, each once.")
                        .binds(SetFunctions::bindArrays)
                        .kernel(call -> sift(call, false)),
                function(
                                "arrays_overlap(a, b)",
                                "Whether the arrays share an element; NULL if they do not, neither is empty, and one holds NULL.")
                        .binds(arguments -> arguments.call(Primitive.BOOLEAN, arguments.allAs(commonArray(arguments))))
                        .makesNulls()
                        .kernel(SetFunctions::overlap));
    }

    private static List<Expression> arrayAndElement(Arguments arguments) {
        if (arguments.type(0) == Primitive.VOID || arguments.type(1) == Primitive.VOID) {
            throw arguments.mismatch();
        }
        DataType element = Nested.ordered(
                arguments,
                Nested.common(arguments, List.of(Nested.arrayType(arguments, 0).elementType(), arguments.type(1))));
        return arguments.as(List.of(new ArrayType(element), element));
    }

    private static ArrayType commonArray(Arguments arguments) {
        List<DataType> elements = IntStream.range(0, arguments.size())
                .mapToObj(i -> Nested.arrayType(arguments, i).elementType())
                .toList();
        return new ArrayType(Nested.ordered(arguments, Nested.common(arguments, elements)));
    }

    private static Expression bindArrays(Arguments arguments) {
        ArrayType type = commonArray(arguments);
        return arguments.call(type, arguments.allAs(type));
    }

    private static void setFound(Cursor row, boolean found, boolean unknown) {
        if (!found && unknown) {
            row.setNull();
        } else {
            row.set(found);
        }
    }

    private static void remove(Cursor row, Picks result) {
        Vector elements = arrays(row, 0).elements();
        for (int i = start(row, 0); i < end(row, 0); i++) {
            if (CellOrder.compare(elements, i, row.vector(1), row.index()) != 0) {
                result.add(elements, i);
            }
        }
    }

    private static Definition extreme(String usage, String description, int direction) {
        return function(usage, description)
                .binds(arguments ->
                        arguments.call(commonArray(arguments).elementType(), List.of(Nested.array(arguments, 0))))
                .makesNulls()
                .kernel(call -> Picks.one(call, arguments -> ((ArrayVector) arguments[0]).elements(), row -> {
                    Vector elements = arrays(row, 0).elements();
                    int best = -1;
                    for (int i = start(row, 0); i < end(row, 0); i++) {
                        if (!elements.isNull(i)
                                && (best < 0 || direction * CellOrder.compare(elements, i, elements, best) > 0)) {
                            best = i;
                        }
                    }
                    row.set(best);
                }));
    }

    private static Kernel union(Call call) {
        ValueSet seen = new ValueSet();
        return new Picks(call, (row, result) -> {
            seen.reset(length(row, 0) + length(row, row.arguments() - 1));
            for (int argument = 0; argument < row.arguments(); argument++) {
                Vector elements = arrays(row, argument).elements();
                for (int i = start(row, argument); i < end(row, argument); i++) {
                    if (seen.add(elements, i)) {
                        result.add(elements, i);
                    }
                }
            }
        });
    }

    private static Kernel sift(Call call, boolean shared) {
        ValueSet seen = new ValueSet();
        ValueSet others = new ValueSet();
        return new Picks(call, (row, result) -> {
            seen.reset(length(row, 0));
            others.reset(length(row, 1));
            others.addAll(arrays(row, 1), row.index());
            Vector elements = arrays(row, 0).elements();
            for (int i = start(row, 0); i < end(row, 0); i++) {
                if ((others.find(elements, i) >= 0) == shared && seen.add(elements, i)) {
                    result.add(elements, i);
                }
            }
        });
    }

    private static Kernel overlap(Call call) {
        ValueSet others = new ValueSet();
        return Kernel.rows(call, row -> {
            others.reset(length(row, 1));
            others.addAll(arrays(row, 1), row.index());
            Vector elements = arrays(row, 0).elements();
            boolean found = false;
            for (int i = start(row, 0); !found && i < end(row, 0); i++) {
                found = !elements.isNull(i) && others.find(elements, i) >= 0;
            }
            setFound(
                    row,
                    found,
                    length(row, 0) > 0 && length(row, 1) > 0 && (Nested.hasNull(row, 0) || Nested.hasNull(row, 1)));
        });
    }
}
