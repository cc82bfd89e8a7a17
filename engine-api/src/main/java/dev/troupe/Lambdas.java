package dev.troupe;

import dev.troupe.syntax.Expr;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns Java lambdas over columns into SQL's. */
final class Lambdas {
    /** The parameters of a lambda must not hide those of one around it, nor any column. */
    private static final AtomicLong NAMES = new AtomicLong();

    private Lambdas() {}

    static Column of(Function<Column, Column> body) {
        return of(1, parameters -> body.apply(parameters.getFirst()));
    }

    static Column of(BiFunction<Column, Column, Column> body) {
        return of(2, parameters -> body.apply(parameters.getFirst(), parameters.getLast()));
    }

    static Column of(int arity, Function<List<Column>, Column> body) {
        Origin origin = Origin.caller();
        List<String> names = Stream.generate(() -> "x#" + NAMES.incrementAndGet())
                .limit(arity)
                .toList();
        List<Column> parameters = names.stream()
                .map(name -> new Column(new Expr.Name(List.of(name), origin)))
                .toList();
        return new Column(new Expr.Lambda(names, body.apply(parameters).expr(), origin));
    }
}
