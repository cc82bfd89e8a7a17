package dev.troupe.columnar.function.cast;

import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.stream.IntStream;

/** Casts arrays, maps and structs part by part: the kernel of each part sees a whole child vector. */
final class NestedCasts {
    private NestedCasts() {}

    static Kernel of(Cast cast) {
        return cast.type() instanceof StructType ? structs(cast) : arrays(cast);
    }

    private static Kernel arrays(Cast cast) {
        Kernel part = part(cast, Lane.elementOf(cast.value().type()), Lane.elementOf(cast.type()));
        Elements elements = new Elements();
        return (arguments, nulls, count, out) -> {
            ArrayVector arrays = elements.of((ArrayVector) arguments[0].withNulls(nulls), count);
            return arrays.withElements(apply(part, arrays.elements(), elements.size(), out.child(0)));
        };
    }

    private static Kernel structs(Cast cast) {
        List<DataType> from = cast.value().type().children();
        List<Kernel> parts = IntStream.range(0, from.size())
                .mapToObj(i -> part(cast, from.get(i), cast.type().children().get(i)))
                .toList();
        Scratch flags = new Scratch();
        return (arguments, nulls, count, out) -> {
            StructVector structs = (StructVector) arguments[0].withNulls(nulls);
            return new StructVector(
                    IntStream.range(0, parts.size())
                            .mapToObj(i ->
                                    apply(parts.get(i), structs.field(i, count, flags.child(i)), count, out.child(i)))
                            .toList(),
                    nulls);
        };
    }

    private static Kernel part(Cast whole, DataType from, DataType to) {
        return CastKernels.of(new Cast(Literal.nullOf(from), to, whole.lenient(), whole.zone(), whole.origin()));
    }

    private static Vector apply(Kernel part, Vector values, int count, Scratch out) {
        return part.apply(new Vector[] {values}, values.nulls(), count, out);
    }
}
