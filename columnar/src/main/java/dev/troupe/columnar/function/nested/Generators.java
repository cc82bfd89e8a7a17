package dev.troupe.columnar.function.nested;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.internal;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.ArrayType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The functions that make rows. A call binds to an array of structs: a row for each element, a column for each field. */
public final class Generators {
    private static final String OUTER = "_outer";
    private static final List<Definition> GENERATORS = List.of(
            generator("explode(x)", "A row for each element of an array (col), or each entry of a map (key, value).")
                    .binds(arguments -> explode(arguments, false)),
            generator("posexplode(x)", "Like explode, with each position from 0 in a first column (pos).")
                    .binds(arguments -> explode(arguments, true)),
            generator("inline(array)", "A row for each struct of an array, with a column for each field.")
                    .binds(Generators::inline),
            function("stack(rows, x[, ...])", "The values, dealt into so many rows (col0, col1 and so on).")
                    .binds(Generators::stack),
            function(
                            "json_tuple(json, name[, ...])",
                            "One row with the named fields of a JSON object, as text (c0, c1 and so on).")
                    .binds(Generators::jsonTuple));
    private static final Set<String> NAMES = GENERATORS.stream()
            .flatMap(definition -> definition.signature().names().stream())
            .collect(Collectors.toUnmodifiableSet());

    private Generators() {}

    public static List<Definition> definitions() {
        return Stream.concat(
                        GENERATORS.stream(),
                        Stream.of(internal("element_rows(x, numbered)")
                                .binds(Generators::bindRows)
                                .kernel(Generators::rows)))
                .toList();
    }

    /** Whether a lower-case name is that of a generator. */
    public static boolean has(String name) {
        return NAMES.contains(name);
    }

    /** Whether the generator makes a row of NULLs where its plain form makes none. */
    public static boolean isOuter(String name) {
        return name.endsWith(OUTER);
    }

    private static Definition generator(String usage, String description) {
        return function(usage, description + " The _outer form gives a row of NULLs in place of none.")
                .alias(usage.substring(0, usage.indexOf('(')) + OUTER);
    }

    private static Expression explode(Arguments arguments, boolean numbered) {
        if (!(arguments.type(0) instanceof ArrayType || arguments.type(0) instanceof MapType)) {
            throw arguments.mismatch();
        }
        return arguments.bind("element_rows", arguments.get(0), numbered ? Literal.TRUE : Literal.FALSE);
    }

    private static Expression bindRows(Arguments arguments) {
        List<StructField> fields = new ArrayList<>(
                arguments.type(0) instanceof MapType map
                        ? map.entryType().fields()
                        : List.of(new StructField("col", Lane.elementOf(arguments.type(0)))));
        if (arguments.get(1).equals(Literal.TRUE)) {
            fields.addFirst(new StructField("pos", Primitive.INT));
        }
        return arguments.call(new ArrayType(new StructType(fields)), arguments.values());
    }

    private static Kernel rows(Call call) {
        boolean map = call.arguments().getFirst().type() instanceof MapType;
        boolean numbered = call.arguments().getLast().equals(Literal.TRUE);
        Elements elements = new Elements();
        return (arguments, _, count, out) -> {
            ArrayVector arrays = numbered ? elements.of((ArrayVector) arguments[0], count) : (ArrayVector) arguments[0];
            List<Vector> fields =
                    new ArrayList<>(map ? List.of(arrays.keys(), arrays.values()) : List.of(arrays.elements()));
            if (numbered) {
                fields.addFirst(LambdaFunctions.indexes(arrays, elements.owners(), elements.size(), out));
            }
            return arrays.withElements(new StructVector(fields, null));
        };
    }

    private static Expression inline(Arguments arguments) {
        if (arguments.type(0) instanceof ArrayType(StructType _)) {
            return arguments.get(0);
        }
        throw arguments.mismatch();
    }

    private static Expression stack(Arguments arguments) {
        if (arguments.type(0) != Primitive.INT
                || !(arguments.constant(0, Primitive.INT) instanceof Long rows)
                || rows < 1
                || rows > Short.MAX_VALUE) {
            throw Nested.mismatch(
                    arguments, "The number of rows of stack must be an INT from 1 to " + Short.MAX_VALUE + ".");
        }
        List<Expression> values = arguments.values().subList(1, arguments.size());
        int width = Math.ceilDiv(values.size(), rows.intValue());
        for (int i = 0; i < width; i++) {
            if (IntStream.iterate(i, at -> at < values.size(), at -> at + width)
                            .mapToObj(at -> values.get(at).type())
                            .filter(type -> type != Primitive.VOID)
                            .distinct()
                            .count()
                    > 1) {
                throw Nested.mismatch(
                        arguments, "The values in column " + (i + 1) + " of stack are not all of one type.");
            }
        }
        return arguments.bind(
                "array",
                IntStream.range(0, rows.intValue())
                        .mapToObj(row -> row(
                                arguments,
                                "col",
                                IntStream.range(row * width, (row + 1) * width)
                                        .mapToObj(at ->
                                                at < values.size() ? values.get(at) : Literal.nullOf(Primitive.VOID))
                                        .toList()))
                        .toArray(Expression[]::new));
    }

    private static Expression jsonTuple(Arguments arguments) {
        if (arguments.values().stream().anyMatch(value -> value.type() != Primitive.STRING)) {
            throw arguments.mismatch();
        }
        return arguments.bind(
                "array",
                row(
                        arguments,
                        "c",
                        arguments.values().stream()
                                .skip(1)
                                .map(name -> arguments.bind("json_field", arguments.get(0), name))
                                .toList()));
    }

    private static Expression row(Arguments arguments, String prefix, List<Expression> values) {
        return AccessFunctions.struct(
                IntStream.range(0, values.size()).mapToObj(i -> prefix + i).toList(), values, arguments.context());
    }
}
