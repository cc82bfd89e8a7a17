package dev.troupe.columnar.function.nested;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.internal;
import static dev.troupe.columnar.function.Definition.operator;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.text.Suggestions;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one part out of an array, a map or a struct, and makes and edits structs. */
public final class AccessFunctions {
    private AccessFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                operator(
                                "[](x, key)",
                                "x[key]",
                                "The element of an array at an index from 0, the value of a map, or the field of a struct.")
                        .binds(AccessFunctions::extract)
                        .makesNulls()
                        .kernel(call -> element(call, 0, true)),
                operator(".(x, name)", "x.name", "The field of a struct, or that field of each struct in an array.")
                        .binds(AccessFunctions::extract)
                        .makesNulls()
                        .kernel(AccessFunctions::field),
                function("get(array, index)", "The element at an index from 0, or NULL if there is none.")
                        .binds(arguments -> ofArray(arguments, false))
                        .makesNulls()
                        .kernel(call -> element(call, 0, false)),
                function(
                                "element_at(x, key)",
                                "The value of a map, or the element of an array at an index from 1, or from the end if it is negative.")
                        .binds(AccessFunctions::elementAt)
                        .makesNulls()
                        .kernel(call -> element(call, 1, true)),
                function("try_element_at(x, key)", "Like element_at, but NULL for an index outside the array.")
                        .binds(AccessFunctions::elementAt)
                        .makesNulls()
                        .kernel(call -> element(call, 1, false)),
                function("size(x)", "The number of elements of an array, or of entries of a map.")
                        .alias("cardinality")
                        .binds(arguments -> arguments.call(
                                Primitive.INT,
                                List.of(
                                        arguments.type(0) instanceof MapType
                                                ? arguments.get(0)
                                                : Nested.array(arguments, 0))))
                        .rows(row -> row.set(Nested.length(row, 0))),
                function("array_size(array)", "The number of elements.")
                        .binds(arguments -> arguments.bind("size", Nested.array(arguments, 0))),
                function(
                                "struct([x, ...])",
                                "A struct whose fields are named after the arguments, or else col1, col2 and so on.")
                        .binds(arguments -> struct(
                                arguments,
                                IntStream.rangeClosed(1, arguments.size())
                                        .mapToObj(i -> "col" + i)
                                        .toList(),
                                arguments.values()))
                        .seesNulls()
                        .kernel(_ -> (arguments, _, _, _) -> new StructVector(List.of(arguments), null)),
                function("named_struct([name, x, ...])", "A struct of the given names and values.")
                        .binds(AccessFunctions::namedStruct),
                function(
                                "with_field(struct, path, x)",
                                "The struct with the field at a path such as 'a.b' replaced or added.")
                        .binds(arguments -> edit(arguments, arguments.get(0), path(arguments, 1), arguments.get(2))),
                function("drop_fields(struct[, path, ...])", "The struct without the fields at these paths.")
                        .binds(AccessFunctions::dropFields),
                internal("null_like(x, model)")
                        .binds(arguments -> arguments.call(arguments.type(0), arguments.values()))
                        .kernel(_ -> (arguments, nulls, _, _) -> arguments[0].withNulls(nulls)));
    }

    /** A struct of these names and values. */
    public static Expression struct(List<String> names, List<Expression> values, CallContext context) {
        Call call = (Call) FunctionLibrary.bind("struct", values, context);
        return call.withType(structType(names, values));
    }

    static StructType structType(List<String> names, List<? extends Expression> values) {
        return new StructType(IntStream.range(0, names.size())
                .mapToObj(i -> new StructField(names.get(i), values.get(i).type()))
                .toList());
    }

    private static Expression struct(Arguments arguments, List<String> names, List<Expression> values) {
        return arguments.call(structType(names, values), values);
    }

    private static Expression namedStruct(Arguments arguments) {
        if (arguments.size() % 2 != 0) {
            throw new TroupeException(
                    ErrorCode.WRONG_NUM_ARGS,
                    "named_struct takes a name and a value for each field.",
                    arguments.context().origin());
        }
        List<Integer> fields = IntStream.range(0, arguments.size() / 2).boxed().toList();
        return struct(
                fields.stream().map(i -> name(arguments, 2 * i)).toList(),
                fields.stream().map(i -> arguments.get(2 * i + 1)).toList(),
                arguments.context());
    }

    private static String name(Arguments arguments, int index) {
        if (arguments.type(index) == Primitive.STRING
                && arguments.constant(index, Primitive.STRING) instanceof Bytes name) {
            return name.toString();
        }
        throw Nested.mismatch(
                arguments,
                "The name of a field must be a constant string, which " + ExpressionText.of(arguments.get(index))
                        + " is not.");
    }

    private static Expression extract(Arguments arguments) {
        DataType type = arguments.type(0);
        if (type == Primitive.VOID) {
            return Literal.nullOf(type);
        }
        boolean ofStructs = type instanceof ArrayType(StructType _)
                && arguments.type(1) == Primitive.STRING
                && arguments.get(1) instanceof Literal;
        boolean wantsField = type instanceof StructType || ofStructs;
        if (!wantsField
                && (!type.isNested()
                        || (type instanceof ArrayType && arguments.name().equals(".")))) {
            throw Nested.mismatch(
                    arguments,
                    "%s is %s, which has no part %s."
                            .formatted(
                                    ExpressionText.of(arguments.get(0)),
                                    type.sql(),
                                    ExpressionText.of(arguments.get(1))));
        }
        if (wantsField != arguments.name().equals(".")) {
            return arguments.bind(wantsField ? "." : "[]", arguments.get(0), arguments.get(1));
        }
        if (type instanceof MapType map
                && map.keyType() == Primitive.STRING
                && arguments.type(1).isNumeric()) {
            return arguments.bind("[]", arguments.get(0), arguments.bind("string", arguments.get(1)));
        }
        if (!wantsField) {
            return type instanceof MapType ? ofMap(arguments) : ofArray(arguments, true);
        }
        StructType struct = (StructType) (ofStructs ? Lane.elementOf(type) : type);
        StructField field = struct.field(
                indexOf(struct, name(arguments, 1), arguments.context().origin()));
        return arguments.call(
                ofStructs ? new ArrayType(field.dataType()) : field.dataType(),
                List.of(arguments.get(0), new Literal(Bytes.of(field.name()), Primitive.STRING)));
    }

    private static int indexOf(StructType struct, String name, Origin origin) {
        int[] matches = IntStream.range(0, struct.size())
                .filter(i -> struct.field(i).name().equalsIgnoreCase(name))
                .toArray();
        if (matches.length == 1) {
            return matches[0];
        }
        throw matches.length == 0
                ? new TroupeException(
                        ErrorCode.FIELD_NOT_FOUND,
                        "There is no field `%s` in %s.%s"
                                .formatted(name, struct.sql(), Suggestions.didYouMean(name, struct.names())),
                        origin)
                : new TroupeException(
                        ErrorCode.AMBIGUOUS_REFERENCE,
                        "There are several fields `%s` in %s.".formatted(name, struct.sql()),
                        origin);
    }

    private static Kernel field(Call call) {
        DataType type = call.arguments().getFirst().type();
        String name = String.valueOf(((Literal) call.arguments().getLast()).value());
        if (type instanceof StructType struct) {
            int index = indexOf(struct, name, call.origin());
            return (arguments, _, count, out) -> ((StructVector) arguments[0]).field(index, count, out);
        }
        int index = indexOf((StructType) Lane.elementOf(type), name, call.origin());
        Elements elements = new Elements();
        return (arguments, _, count, out) -> {
            ArrayVector arrays = (ArrayVector) arguments[0];
            StructVector structs = (StructVector) arrays.elements();
            ArrayVector dense = elements.of(
                    arrays.withElements(new StructVector(List.of(structs.field(index)), structs.nulls())), count);
            return dense.withElements(((StructVector) dense.elements()).field(0, elements.size(), out));
        };
    }

    private static Expression elementAt(Arguments arguments) {
        return arguments.type(0) instanceof MapType ? ofMap(arguments) : ofArray(arguments, true);
    }

    private static Expression ofArray(Arguments arguments, boolean canFail) {
        DataType index = arguments.type(1);
        if (arguments.type(0) == Primitive.VOID || (index.isNumeric() && !index.isIntegral())) {
            throw arguments.mismatch();
        }
        return arguments.call(
                Nested.arrayType(arguments, 0).elementType(),
                canFail,
                List.of(Nested.array(arguments, 0), arguments.as(1, Primitive.BIGINT)));
    }

    private static Expression ofMap(Arguments arguments) {
        MapType map = Nested.mapType(arguments, 0);
        return arguments.call(map.valueType(), MapFunctions.mapAndKey(arguments));
    }

    private static Kernel element(Call call, int firstIndex, boolean mustExist) {
        if (call.arguments().getFirst().type() instanceof MapType) {
            return Picks.one(
                    call,
                    arguments -> ((ArrayVector) arguments[0]).values(),
                    row -> row.set(Nested.find(row, Nested.arrays(row, 0).keys())));
        }
        return Picks.one(call, arguments -> ((ArrayVector) arguments[0]).elements(), row -> {
            long index = row.integer(1);
            int length = Nested.length(row, 0);
            long offset = firstIndex == 1 && index < 0 ? length + index : index - firstIndex;
            if (firstIndex == 1 && index == 0) {
                row.reject(ErrorCode.INVALID_INDEX_OF_ZERO, "has the index 0, but the first element is at 1");
            } else if (offset >= 0 && offset < length) {
                row.set(Nested.start(row, 0) + offset);
            } else if (mustExist) {
                row.reject(
                        ErrorCode.INVALID_ARRAY_INDEX,
                        "lies outside the array, whose size is %d. Use %s to get NULL there"
                                .formatted(length, firstIndex == 0 ? "get" : "try_element_at"));
            } else {
                row.setNull();
            }
        });
    }

    private static List<String> path(Arguments arguments, int index) {
        String path = name(arguments, index);
        // A dot separates names unless it stands in backquotes, which an odd number of them after it shows.
        return Stream.of(path.split("\\.(?=[^`]*+(?:`[^`]*+`[^`]*+)*+$)", -1))
                .map(part -> part.startsWith("`") && part.endsWith("`") && part.length() > 1
                        ? part.substring(1, part.length() - 1).replace("``", "`")
                        : part)
                .toList();
    }

    private static Expression dropFields(Arguments arguments) {
        Expression result = arguments.get(0);
        for (int i = 1; i < arguments.size(); i++) {
            result = edit(arguments, result, path(arguments, i), null);
        }
        return result;
    }

    /** The struct with {@code value} at a path, or with no value without the field there. */
    private static Expression edit(
            Arguments arguments, Expression whole, List<String> path, @Nullable Expression value) {
        if (!(whole.type() instanceof StructType type)) {
            throw arguments.mismatch();
        }
        String name = path.getFirst();
        Function<String, Expression> field =
                part -> arguments.bind(".", whole, new Literal(Bytes.of(part), Primitive.STRING));
        Expression replacement =
                path.size() == 1 ? value : edit(arguments, field.apply(name), path.subList(1, path.size()), value);
        Map<String, Expression> fields = new LinkedHashMap<>();
        for (String old : type.names()) {
            if (!old.equalsIgnoreCase(name)) {
                fields.put(old, field.apply(old));
            } else if (replacement != null) {
                fields.put(name, replacement);
            }
        }
        if (replacement != null) {
            fields.put(name, replacement);
        } else if (fields.isEmpty()) {
            throw Nested.mismatch(arguments, "A struct cannot lose all of its fields.");
        }
        return arguments.bind(
                "null_like",
                struct(List.copyOf(fields.keySet()), List.copyOf(fields.values()), arguments.context()),
                whole);
    }
}
