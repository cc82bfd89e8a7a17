package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.BINARY;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.DATE;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.FLOAT;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.SMALLINT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TIMESTAMP;
import static dev.troupe.types.Primitive.TINYINT;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import java.util.List;
import java.util.stream.Stream;

/** Functions that name or change a value's type. */
final class TypeFunctions {
    private TypeFunctions() {}

    static List<Definition> definitions() {
        Stream<Definition> casts = Stream.of(
                        BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, STRING, BINARY, DATE, TIMESTAMP)
                .map(type -> cast(name(type), type));
        Definition typeOf = function("typeof(x)", "The name of the type of x.")
                .binds(arguments -> new Literal(Bytes.of(name(arguments.type(0))), STRING));
        return Stream.concat(casts, Stream.of(cast("decimal", new DecimalType(10, 0)), typeOf))
                .toList();
    }

    private static Definition cast(String name, DataType type) {
        return function(name + "(x)", "The value of x cast to " + type.sql() + ".")
                .binds(arguments -> Coercion.written(arguments.get(0), type, false, arguments.context()));
    }

    private static String name(DataType type) {
        return type.simpleString();
    }
}
