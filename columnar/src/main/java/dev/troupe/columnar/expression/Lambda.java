package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A function that a {@link Call} applies to elements. Inside a call it is closed: the body reads nothing but the
 * parameters, which after the lambda's own are those that stand for the call's last arguments. So no rewrite of a plan
 * has to look into it.
 */
public record Lambda(List<ColumnRef> parameters, Expression body) {
    /** A lambda as the user wrote it, which can be bound once the types of its parameters are known. */
    public record Unbound(int arity, Function<List<DataType>, Lambda> binder) {
        /** A lambda that is not closed yet. */
        public Lambda bind(List<DataType> parameters) {
            return binder.apply(parameters);
        }
    }

    /** A lambda that ignores its parameters. Their ids are negative, which those of no column are. */
    public static Unbound constant(Expression value) {
        return new Unbound(
                1,
                types -> new Lambda(
                        IntStream.range(0, types.size())
                                .mapToObj(i -> new ColumnRef(-1 - i, "_", types.get(i)))
                                .toList(),
                        value));
    }

    public Lambda withBody(Expression other) {
        return new Lambda(parameters, other);
    }

    /** The columns that the body reads besides the parameters. */
    public List<ColumnRef> captured() {
        Set<ColumnRef> columns = new LinkedHashSet<>();
        body.forEachColumn(columns::add);
        parameters.forEach(columns::remove);
        return List.copyOf(columns);
    }

    /** Makes parameters of {@code captured}, and numbers all from 0, so that lambdas that read alike are equal. */
    public Lambda close(List<ColumnRef> captured) {
        Map<ColumnRef, ColumnRef> renamed = new LinkedHashMap<>();
        Stream.concat(parameters.stream(), captured.stream())
                .forEach(column -> renamed.put(column, new ColumnRef(renamed.size(), column.name(), column.type())));
        return new Lambda(List.copyOf(renamed.values()), body.substitute(renamed));
    }
}
