package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.internal;
import static dev.troupe.types.Primitive.BINARY;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.vector.OrderedBytes;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.MapType;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.stream.IntStream;

/** Functions that no query can name. They make the one value that an aggregate's state takes from its arguments. */
final class StateFunctions {
    private StateFunctions() {}

    static List<Definition> definitions() {
        return List.of(
                internal("tuple(x[, ...])")
                        .binds(StateFunctions::bindTuple)
                        .kernel(_ -> (fields, nulls, _, _) -> new StructVector(List.of(fields), nulls)),
                // NULL only where the first field is.
                internal("sparse_tuple(x[, ...])")
                        .seesNulls()
                        .binds(StateFunctions::bindTuple)
                        .kernel(_ -> (fields, _, _, _) -> new StructVector(List.of(fields), fields[0].nulls())),
                internal("last_field(tuple)").makesNulls().kernel(call -> {
                    int last = call.arguments().getFirst().type().children().size() - 1;
                    return (tuples, _, count, out) -> ((StructVector) tuples[0]).field(last, count, out);
                }),
                internal("sort_key(x, ascending, nullsFirst)")
                        .seesNulls()
                        .binds(StateFunctions::bindSortKey)
                        .kernel(StateFunctions::sortKey));
    }

    private static Expression bindTuple(Arguments arguments) {
        return arguments.call(
                new StructType(IntStream.range(0, arguments.size())
                        .mapToObj(i -> new StructField("_" + i, arguments.type(i)))
                        .toList()),
                arguments.values());
    }

    private static Expression bindSortKey(Arguments arguments) {
        if (arguments.type(0).contains(MapType.class::isInstance)) {
            throw Coercion.mismatch("Maps have no order.", arguments.context());
        }
        return arguments.call(BINARY, arguments.values());
    }

    /** Bytes that sort as the key does. Those of a value never start with 0 or 255, which leaves these for NULL. */
    private static Kernel sortKey(Call call) {
        Scratch spelled = new Scratch();
        Kernel directed =
                Kernel.rows(call.withChildren(List.of(Literal.nullOf(BINARY), Literal.TRUE, Literal.TRUE)), row -> {
                    Text key = row.text(0);
                    int at = row.extend(row.isNull(0) ? 1 : key.byteLength());
                    if (row.isNull(0)) {
                        row.buffer()[at] = (byte) (row.integer(2) - 1);
                    } else {
                        for (int i = key.start(); i < key.end(); i++) {
                            row.buffer()[at++] = (byte) (key.data()[i] ^ (row.integer(1) - 1));
                        }
                    }
                    row.end();
                });
        return (arguments, nulls, count, out) -> directed.apply(
                new Vector[] {OrderedBytes.of(arguments[0], count, spelled), arguments[1], arguments[2]},
                nulls,
                count,
                out);
    }
}
